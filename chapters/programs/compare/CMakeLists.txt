weft_library(compare LINK weft_runner weft_table weft_timeline
             PRIVATE_LINK weft_08_semantics weft_real weft_rule)

# Every scenario that the tests run is built in.
file(GLOB scenarios CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/tests/scenarios/*.scenario")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${scenarios})
set(entries "")
foreach(file IN LISTS scenarios)
  cmake_path(GET file STEM name)
  file(READ "${file}" text)
  string(APPEND entries "{\"${name}\", R\"scenario(${text})scenario\"},\n")
endforeach()
file(CONFIGURE OUTPUT scenarios.inc CONTENT "@entries@" @ONLY)
target_include_directories(weft_compare PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")

add_executable(weft-compare main.cpp)
target_link_libraries(weft-compare PRIVATE weft_compare weft_emit)

# These are on the path of a first build, and nothing in them is timed.
target_compile_options(weft_compare PRIVATE -O0)
target_compile_options(weft-compare PRIVATE -O0)
