cmake_minimum_required(VERSION 3.25)
project(weft VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "A course in which you build an async runtime in C++20")

option(WEFT_COURSE "Build the course (demos, programs, tests) as well as the runtime"
       ${PROJECT_IS_TOP_LEVEL})
option(WEFT_WERROR "Treat warnings as errors" OFF)
set(WEFT_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")
set(WEFT_LEARNER_DIR "" CACHE PATH "A folder of chapters to build in place of those in chapters/")

include(common/cmake/Options.cmake)
include(common/cmake/Targets.cmake)

# The folders of common/ that the runtime is built on, and that are installed with it.
set(WEFT_RUNTIME_COMMON containers delay hang_report origin system_calls trace)

if(WEFT_COURSE)
  enable_testing()
  add_subdirectory(tests/support)
  weft_add_subdirectories(common)
else()
  foreach(name IN LISTS WEFT_RUNTIME_COMMON)
    add_subdirectory(common/${name})
  endforeach()
endif()
weft_add_subdirectories(chapters)
include(common/cmake/Library.cmake)
if(WEFT_COURSE)
  include(common/cmake/Package.cmake)
  weft_add_subdirectories(tests EXCEPT support)

  # The first comparison waits for these to compile, and nothing measures how fast they run.
  foreach(library emit real rule)
    target_compile_options(weft_${library} PRIVATE $<$<CONFIG:Release>:-O0>)
  endforeach()
  foreach(library json scenario miniature 08_semantics)
    target_compile_options(weft_${library} PRIVATE $<$<CONFIG:Release>:-O1>)
  endforeach()
  weft_compile_as_one(weft-exercises weft_exercises weft_compare weft_runner weft_download
                      weft_miniature weft_process weft_real weft_rule weft_scenario weft_timeline)
  # Two of a learner's files may use one name.
  if(NOT WEFT_LEARNER_DIR)
    weft_compile_as_one(weft_01_blocking weft_03_futures weft_05_event_loop weft_06_tasks
                        weft_09_reactor weft_11_proactor weft_14_run_queues weft_15_work_stealing)
  endif()
endif()
