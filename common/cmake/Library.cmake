# weft::weft: the runtime as a library, for FetchContent and for find_package.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

add_library(weft_runtime INTERFACE)
add_library(weft::weft ALIAS weft_runtime)
set_target_properties(weft_runtime PROPERTIES EXPORT_NAME weft)
target_link_libraries(weft_runtime INTERFACE weft_13_isolation weft_15_work_stealing)

if(NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

# Chapters 08 and 12 are a model and a program: they are studied, but nothing builds on them.
file(GLOB folders "${PROJECT_SOURCE_DIR}/chapters/[0-9][0-9]_*")
list(FILTER folders EXCLUDE REGEX "/(08_semantics|12_server)$")
list(TRANSFORM WEFT_RUNTIME_COMMON PREPEND "${PROJECT_SOURCE_DIR}/common/" OUTPUT_VARIABLE common)
foreach(folder IN LISTS folders common)
  cmake_path(GET folder FILENAME name)
  install(TARGETS weft_${name} EXPORT weft)
  install(DIRECTORY "${folder}/include/" TYPE INCLUDE)
endforeach()
install(TARGETS weft_runtime EXPORT weft INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")

set(destination "${CMAKE_INSTALL_LIBDIR}/cmake/weft")
install(EXPORT weft NAMESPACE weft:: FILE weft-targets.cmake DESTINATION "${destination}")
write_basic_package_version_file(weft-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES "${CMAKE_CURRENT_LIST_DIR}/weft-config.cmake"
              "${PROJECT_BINARY_DIR}/weft-config-version.cmake"
        DESTINATION "${destination}")
