if(WEFT_COURSE)
  # This chapter's download, which the demos of the next two use as well.
  add_library(weft_blocking_download INTERFACE)
  target_include_directories(weft_blocking_download INTERFACE exercises demo)
  target_link_libraries(weft_blocking_download INTERFACE weft_http weft_demo_server)
endif()

weft_chapter(COURSE_LINK weft_blocking_download DEMO_LINK weft_demo)
