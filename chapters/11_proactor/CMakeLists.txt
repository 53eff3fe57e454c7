pkg_check_modules(liburing REQUIRED IMPORTED_TARGET GLOBAL liburing>=2.3)
weft_chapter(BUILDS_ON 10_channels LINK PkgConfig::liburing COURSE_LINK weft_async_download)

if(TARGET demo_11)
  target_link_libraries(demo_11 PRIVATE weft_demo)
endif()
