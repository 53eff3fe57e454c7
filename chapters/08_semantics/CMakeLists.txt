# A model for the course to study: no part of the runtime that is installed.
if(WEFT_COURSE)
  weft_chapter(LINK weft_scenario weft_trace)
endif()
