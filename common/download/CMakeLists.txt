weft_library(download LINK weft_http weft_posix weft_tls PRIVATE_LINK weft_boost)
