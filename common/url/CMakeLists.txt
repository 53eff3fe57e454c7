pkg_check_modules(uriparser REQUIRED IMPORTED_TARGET GLOBAL liburiparser)
weft_library(url PRIVATE_LINK PkgConfig::uriparser)
