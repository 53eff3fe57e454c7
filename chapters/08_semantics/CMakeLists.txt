# A model for the course to study: no part of the runtime that is installed.
if(WEFT_COURSE)
  weft_chapter(LINK weft_scenario weft_trace COURSE_LINK weft_flags weft_rule weft_timeline)
  add_dependencies(test_08_semantics demo_08)
endif()
