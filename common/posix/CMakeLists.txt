weft_library(posix)
