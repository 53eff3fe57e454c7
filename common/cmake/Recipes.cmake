# How a test program is compiled and linked, written down for `weft check` to repeat.

# weft_recipe(NAME [LINK libraries...])
# Makes recipe_NAME, a twin of test_NAME if there is one. Building it builds the libraries and the
# precompiled header that it needs, and writes the commands to recipes/NAME.compile and NAME.link.
function(weft_recipe name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LINK")
  set(folder "${PROJECT_BINARY_DIR}/recipes")
  set(record sh "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/record")
  file(CONFIGURE OUTPUT "${folder}/empty.cpp" CONTENT "")
  add_executable(recipe_${name} EXCLUDE_FROM_ALL "${folder}/empty.cpp")
  set_target_properties(recipe_${name} PROPERTIES
                        CXX_COMPILER_LAUNCHER "${record};${folder}/${name}.compile"
                        CXX_LINKER_LAUNCHER "${record};${folder}/${name}.link"
                        RUNTIME_OUTPUT_DIRECTORY "${folder}"
                        EXPORT_COMPILE_COMMANDS OFF)
  if(TARGET test_${name})
    foreach(property COMPILE_DEFINITIONS COMPILE_OPTIONS INCLUDE_DIRECTORIES LINK_LIBRARIES
                     LINK_OPTIONS)
      get_property(value TARGET test_${name} PROPERTY ${property})
      set_property(TARGET recipe_${name} PROPERTY ${property} "${value}")
    endforeach()
    get_property(header_owner TARGET test_${name} PROPERTY PRECOMPILE_HEADERS_REUSE_FROM)
    if(header_owner)
      target_precompile_headers(recipe_${name} REUSE_FROM ${header_owner})
    endif()
  endif()
  target_link_libraries(recipe_${name} PRIVATE ${arg_LINK})
endfunction()
