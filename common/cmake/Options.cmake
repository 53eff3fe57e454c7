# Compiler settings and the packages that every target shares.

# Earlier clangs may keep a thread_local's address across a co_await that changes threads.
if((CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 12)
   OR (CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 17))
  message(FATAL_ERROR "weft needs g++ 12 or clang 17, or later; "
                      "${CMAKE_CXX_COMPILER} is version ${CMAKE_CXX_COMPILER_VERSION}.")
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_OPTIMIZE_DEPENDENCIES ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

add_compile_options(-Wall -Wextra -Wno-missing-field-initializers
                    "-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=")
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  # It blames each caller of std::stable_sort for what libstdc++ 12 does inside it.
  add_compile_options(-Wno-deprecated-declarations)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # When it optimises, it sees overlapping copies inside ordinary uses of std::string.
  add_compile_options($<$<CONFIG:Release>:-Wno-restrict>)
endif()
if(WEFT_WERROR)
  add_compile_options(-Werror)
endif()
if(WEFT_SANITIZE)
  add_compile_options(-fsanitize=${WEFT_SANITIZE} -fno-sanitize-recover=all)
  add_compile_definitions(WEFT_SANITIZED)
  add_link_options(-fsanitize=${WEFT_SANITIZE})
endif()

if(WEFT_LEARNER_DIR)
  include_directories("${PROJECT_SOURCE_DIR}/common/todo/include")
endif()

find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(PkgConfig REQUIRED)
if(WEFT_COURSE)
  # Only Boost's headers are used, and not every system packages a CMake file with those.
  find_path(BOOST_INCLUDE_DIR boost/beast/http/basic_parser.hpp REQUIRED)
  add_library(weft_boost INTERFACE)
  target_include_directories(weft_boost SYSTEM INTERFACE "${BOOST_INCLUDE_DIR}")
endif()
