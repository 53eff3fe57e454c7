weft_library(demo_server LINK weft_http PRIVATE_LINK weft_posix)
