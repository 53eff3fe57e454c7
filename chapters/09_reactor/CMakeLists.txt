if(WEFT_COURSE)
  # This chapter's download and socket pair, which the next two use as well.
  add_library(weft_async_download INTERFACE)
  target_include_directories(weft_async_download INTERFACE demo)
  target_link_libraries(weft_async_download INTERFACE weft_http weft_demo_server)
endif()

weft_chapter(BUILDS_ON 07_composition COURSE_LINK weft_async_download DEMO_LINK weft_demo)
