# A course of two small chapters. The tests copy it, and add the real common/cmake and presets.
cmake_minimum_required(VERSION 3.25)
project(small_course LANGUAGES CXX)
set(WEFT_COURSE ON)
include(common/cmake/Options.cmake)
include(common/cmake/Targets.cmake)
add_subdirectory(tests/support)
weft_add_subdirectories(chapters)
