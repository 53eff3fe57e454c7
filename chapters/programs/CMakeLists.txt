if(WEFT_COURSE)
  weft_add_subdirectories(.)
endif()
