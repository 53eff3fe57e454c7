weft_library(compare LINK weft_runner weft_table weft_text weft_timeline
             PRIVATE_LINK weft_08_semantics weft_demo_server weft_download_stages weft_posix
                          weft_process weft_real weft_rule)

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

# A reader's own C++ file is built as the recipe says, and linked with the host.
add_library(weft_compare_host STATIC host/host.cpp)
target_link_libraries(weft_compare_host PUBLIC weft_runner weft_timeline)
target_link_options(weft_compare_host INTERFACE -no-pie -Wl,--wrap=main)
weft_recipe(your_program LINK weft_compare_host)
target_compile_definitions(weft_compare PRIVATE "WEFT_RECIPES=\"${PROJECT_BINARY_DIR}/recipes\""
                           "WEFT_HOST_ENTRY=\"${CMAKE_CURRENT_SOURCE_DIR}/host/entry.cpp\"")
# This target gives editors and linters the flags of that file.
add_library(weft_compare_entry OBJECT EXCLUDE_FROM_ALL host/entry.cpp)
target_link_libraries(weft_compare_entry PRIVATE weft_stages)

add_executable(weft-compare main.cpp)
add_dependencies(weft-compare recipe_your_program)
target_link_libraries(weft-compare PRIVATE weft_compare weft_emit)

# These are on the path of a first build, so only what is timed is optimised.
foreach(target weft_compare weft_compare_host weft-compare)
  target_compile_options(${target} PRIVATE -O0)
endforeach()
set_source_files_properties(src/jobs.cpp src/cpu_experiments.cpp PROPERTIES
                            COMPILE_OPTIONS "$<$<CONFIG:Release>:-O2>")
