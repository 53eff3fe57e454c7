find_package(Boost 1.74 CONFIG REQUIRED)
weft_library(http LINK weft_url PRIVATE_LINK Boost::headers)
