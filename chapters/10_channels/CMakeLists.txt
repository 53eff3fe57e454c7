weft_chapter(BUILDS_ON 09_reactor COURSE_LINK weft_async_download)

if(TARGET demo_10)
  target_link_libraries(demo_10 PRIVATE weft_demo)
endif()
