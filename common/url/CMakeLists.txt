pkg_check_modules(uriparser REQUIRED IMPORTED_TARGET GLOBAL liburiparser)
weft_library(url LINK weft_text PRIVATE_LINK PkgConfig::uriparser)
