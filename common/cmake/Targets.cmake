# The calls that declare the project's libraries, chapters and tests.

include("${CMAKE_CURRENT_LIST_DIR}/Recipes.cmake")

# Adds each folder of PARENT that has a CMakeLists.txt, in the order of their names.
function(weft_add_subdirectories parent)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "EXCEPT")
  file(GLOB lists CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/${parent}/*/CMakeLists.txt")
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    cmake_path(GET folder FILENAME name)
    if(NOT name IN_LIST arg_EXCEPT)
      add_subdirectory("${folder}")
    endif()
  endforeach()
endfunction()

# weft_library(NAME [LINK libraries...] [PRIVATE_LINK libraries...])
# Makes weft_NAME from this folder's include/ and src/.
function(weft_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LINK;PRIVATE_LINK")
  set(folder "${CMAKE_CURRENT_SOURCE_DIR}")
  if(WEFT_LEARNER_DIR AND EXISTS "${WEFT_LEARNER_DIR}/${name}")
    set(folder "${WEFT_LEARNER_DIR}/${name}")
  endif()
  file(GLOB sources CONFIGURE_DEPENDS "${folder}/src/*.cpp")
  if(sources)
    add_library(weft_${name} STATIC ${sources})
    target_link_libraries(weft_${name} PRIVATE ${arg_PRIVATE_LINK})
    set(scope PUBLIC)
  else()
    add_library(weft_${name} INTERFACE)
    set(scope INTERFACE)
  endif()
  target_include_directories(weft_${name} ${scope} "$<BUILD_INTERFACE:${folder}/include>")
  target_compile_features(weft_${name} ${scope} cxx_std_20)
  target_link_libraries(weft_${name} ${scope} fmt::fmt Threads::Threads ${arg_LINK})
endfunction()

# weft_compile_as_one(targets...)
# Most of a small file's time goes on its headers. So in a release, which a reader waits for, each
# of these targets is compiled as a single file.
function(weft_compile_as_one)
  if(NOT CMAKE_BUILD_TYPE STREQUAL "Release")
    return()
  endif()
  set_target_properties(${ARGV} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
  foreach(target IN LISTS ARGV)
    # g++ takes each included source for a header, where an unnamed namespace would be a mistake.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  endforeach()
endfunction()

# weft_tests(NAME [LINK libraries...] [NEEDS programs...])
# Makes test_NAME from tests/NAME/*.cpp. NEEDS lists the targets that those tests run.
function(weft_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LINK;NEEDS")
  file(GLOB sources CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/tests/${name}/*.cpp")
  if(NOT sources)
    return()
  endif()
  add_executable(test_${name} ${sources})
  target_link_libraries(test_${name} PRIVATE weft_test_support ${arg_LINK})
  target_precompile_headers(test_${name} REUSE_FROM weft_test_support)
  if(arg_NEEDS)
    add_dependencies(test_${name} ${arg_NEEDS})
  endif()
  add_test(NAME ${name} COMMAND test_${name})
  set_tests_properties(${name} PROPERTIES TIMEOUT 600)
  # Deferred, so that the recipe has whatever else this folder gives the tests.
  cmake_language(EVAL CODE "cmake_language(DEFER CALL weft_recipe ${name})")
endfunction()

# weft_chapter([COURSE_ONLY] [BUILDS_ON chapters...] [LINK libraries...] [PKG_CONFIG modules...]
#              [COURSE_LINK libraries...] [DEMO_LINK libraries...] [NEEDS programs...])
# Declares the chapter in this folder: the library weft_NN_name, its demo demo_NN and its tests.
# Only the chapters that it builds on reach its include path, and they must come before it.
# COURSE_ONLY leaves it out when only the runtime is built.
# PKG_CONFIG finds and links packages, each given as NAME or NAME>=VERSION.
# COURSE_LINK is for the demo and the tests alone, so the runtime does not depend on it.
# DEMO_LINK is for the demo alone, so checking an exercise does not have to build it.
# NEEDS lists the targets that the tests run.
# The headers of demo/ and exercises/, with COURSE_LINK, make up weft_NN_examples. The chapter's own
# demo and tests have it, and a later chapter's may link it.
function(weft_chapter)
  cmake_parse_arguments(PARSE_ARGV 0 arg "COURSE_ONLY" ""
                        "BUILDS_ON;LINK;PKG_CONFIG;COURSE_LINK;DEMO_LINK;NEEDS")
  if(arg_COURSE_ONLY AND NOT WEFT_COURSE)
    return()
  endif()
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME chapter)
  string(SUBSTRING ${chapter} 0 2 number)
  foreach(earlier IN LISTS arg_BUILDS_ON)
    if(NOT earlier STRLESS chapter)
      message(FATAL_ERROR "${chapter} cannot build on ${earlier}, which does not come before it.")
    endif()
    list(APPEND arg_LINK weft_${earlier})
  endforeach()
  foreach(module IN LISTS arg_PKG_CONFIG)
    string(REGEX REPLACE ">=.*" "" package "${module}")
    pkg_check_modules(${package} REQUIRED IMPORTED_TARGET GLOBAL "${module}")
    list(APPEND arg_LINK PkgConfig::${package})
  endforeach()
  weft_library(${chapter} LINK ${arg_LINK})
  if(NOT WEFT_COURSE)
    return()
  endif()

  set(examples weft_${number}_examples)
  add_library(${examples} INTERFACE)
  target_include_directories(${examples} INTERFACE exercises demo)
  target_link_libraries(${examples} INTERFACE ${arg_COURSE_LINK})
  if(EXISTS "${CMAKE_CURRENT_SOURCE_DIR}/main.cpp")
    add_executable(demo_${number} main.cpp)
    target_link_libraries(demo_${number} PRIVATE weft_${chapter} ${examples} ${arg_DEMO_LINK})
  endif()
  weft_tests(${chapter} LINK weft_${chapter} ${examples} NEEDS ${arg_NEEDS})
  # `weft check` builds the programs to predict. This target gives editors and linters their flags.
  file(GLOB programs CONFIGURE_DEPENDS exercises/*.cpp)
  if(programs AND TARGET test_${chapter})
    add_library(programs_${number} OBJECT EXCLUDE_FROM_ALL ${programs})
    target_link_libraries(programs_${number} PRIVATE weft_${chapter} weft_test_support ${examples})
  endif()
endfunction()
