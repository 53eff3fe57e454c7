weft_chapter(BUILDS_ON 02_threads COURSE_LINK weft_blocking_download)

if(TARGET demo_03)
  target_link_libraries(demo_03 PRIVATE weft_demo)
endif()
