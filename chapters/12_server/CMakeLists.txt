# The server is a program on the runtime, not a part of it, so only the course builds it.
if(WEFT_COURSE)
  weft_chapter(BUILDS_ON 11_proactor LINK weft_info)
  target_link_libraries(demo_12 PRIVATE weft_demo)
endif()
