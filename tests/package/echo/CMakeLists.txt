# A project of its own that uses the library, in either of two ways.
cmake_minimum_required(VERSION 3.25)
project(echo LANGUAGES CXX)

if(WEFT_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(weft GIT_REPOSITORY "${WEFT_GIT_URL}" GIT_TAG "${WEFT_GIT_TAG}")
  FetchContent_MakeAvailable(weft)
else()
  find_package(weft REQUIRED)
endif()

add_executable(echo_server main.cpp)
target_link_libraries(echo_server PRIVATE weft::weft)
