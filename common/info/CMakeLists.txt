weft_library(info LINK weft_http weft_posix)
