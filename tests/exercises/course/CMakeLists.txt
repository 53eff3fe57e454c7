# A course of two small chapters. The tests copy it, and add the real common/cmake and presets.
cmake_minimum_required(VERSION 3.25)
project(small_course LANGUAGES CXX)
set(WEFT_COURSE ON)
enable_testing()
include(common/cmake/Options.cmake)
include(common/cmake/Targets.cmake)
add_subdirectory(tests/support)
weft_add_subdirectories(chapters)

# The real programs are built already; the tests put links to them in ready/.
foreach(program weft weft-exercises weft-compare)
  add_custom_target(${program} COMMAND mkdir -p bin
                    COMMAND ln -sf "${PROJECT_SOURCE_DIR}/ready/${program}" bin/ VERBATIM)
endforeach()
