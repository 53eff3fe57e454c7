find_package(OpenSSL 3 REQUIRED)
weft_library(tls PRIVATE_LINK OpenSSL::SSL)
