weft_chapter(BUILDS_ON 11_proactor)

if(TARGET demo_13)
  target_link_libraries(demo_13 PRIVATE weft_demo)
endif()
