weft_library(runner LINK weft_scenario weft_stages)
# This is on the path of a first build, and nothing in it is timed.
target_compile_options(weft_runner PRIVATE -O0)
# Reading the same headers for each file would be most of the time that they take.
if(CMAKE_BUILD_TYPE STREQUAL "Release")
  set_target_properties(weft_runner PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endif()
