# The runtime's own sources, compiled once more with checked_std.hpp in front of each. Relacy brings
# its own allocator and stacks, so this is a program apart, and no sanitizer can watch it.
find_path(RELACY_DIR relacy/relacy.hpp)
if(NOT RELACY_DIR)
  add_test(NAME model COMMAND sh -c [[
    echo "skipped: needs relacy-dev"
    [ -z "$WEFT_NO_SKIP" ] && exit 77
  ]])
  set_tests_properties(model PROPERTIES SKIP_RETURN_CODE 77)
  return()
endif()

set(runtime "")
foreach(chapter 03_futures 05_event_loop 06_tasks 07_composition 14_run_queues 15_work_stealing)
  file(GLOB sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/chapters/${chapter}/src/*.cpp")
  list(APPEND runtime ${sources})
endforeach()

add_library(model_runtime OBJECT ${runtime} stand_ins.cpp structures.cpp programs.cpp)
target_include_directories(model_runtime PUBLIC
                           "$<TARGET_PROPERTY:weft_15_work_stealing,INTERFACE_INCLUDE_DIRECTORIES>")
target_compile_options(model_runtime PRIVATE -O0 -fno-sanitize=all
                       "-include${CMAKE_CURRENT_SOURCE_DIR}/checked_std.hpp")
target_compile_definitions(model_runtime PRIVATE WEFT_SANITIZED)  # frames come from operator new
target_link_libraries(model_runtime PUBLIC fmt::fmt)
set_target_properties(model_runtime PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0
                      EXPORT_COMPILE_COMMANDS OFF)

add_executable(test_model main.cpp relacy.cpp)
target_include_directories(test_model SYSTEM PRIVATE "${RELACY_DIR}")
target_compile_options(test_model PRIVATE -O1 -g1 -fno-sanitize=all -U_FORTIFY_SOURCE)
target_link_options(test_model PRIVATE -fno-sanitize=all)
target_link_libraries(test_model PRIVATE model_runtime)
add_test(NAME model COMMAND test_model)
set_tests_properties(model PROPERTIES TIMEOUT 600)
