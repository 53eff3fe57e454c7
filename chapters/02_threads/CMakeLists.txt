weft_chapter(BUILDS_ON 01_blocking)

if(TARGET demo_02)
  target_link_libraries(demo_02 PRIVATE weft_demo weft_blocking_download)
endif()
