find_package(Boost 1.74 CONFIG REQUIRED)
weft_library(download LINK weft_http weft_posix weft_tls PRIVATE_LINK Boost::headers)
