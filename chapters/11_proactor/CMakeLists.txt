pkg_check_modules(liburing REQUIRED IMPORTED_TARGET GLOBAL liburing>=2.3)
weft_chapter(BUILDS_ON 10_channels LINK PkgConfig::liburing COURSE_LINK weft_async_download
             DEMO_LINK weft_demo)
