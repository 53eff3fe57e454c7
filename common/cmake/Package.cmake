# The installed course: the command, its programs, the book, and the sources that `weft new` copies.
# The command finds the rest from its own place (see common/command/installed.cpp).

set(programs weft-compare weft-download weft-serve weft-bench)
foreach(number 01 02 03 04 05 06 07 08 09 10 11 12 13 14 15)
  list(APPEND programs demo_${number})
endforeach()
add_custom_target(to_install DEPENDS weft weft_runtime ${programs})

install(TARGETS weft DESTINATION bin)
install(TARGETS ${programs} DESTINATION libexec/weft)
install(DIRECTORY book chapters common exercises solutions tests DESTINATION share/weft/course
        USE_SOURCE_PERMISSIONS
        PATTERN __pycache__ EXCLUDE PATTERN .saved EXCLUDE PATTERN compile_flags.txt EXCLUDE)
install(FILES README.md CHANGELOG.md CMakeLists.txt CMakePresets.json mkdocs.yml .clang-format
              .gitignore
        DESTINATION share/weft/course)
install(PROGRAMS weft DESTINATION share/weft/course)
install(DIRECTORY "${PROJECT_SOURCE_DIR}/build/book" DESTINATION share/weft OPTIONAL)

set(CPACK_GENERATOR TGZ)
find_program(DPKG_SHLIBDEPS dpkg-shlibdeps)
if(DPKG_SHLIBDEPS)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_SOURCE_DIR}/build")
set(CPACK_PACKAGE_CONTACT "The weft project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "g++, cmake, pkg-config, libfmt-dev, liburing-dev")
include(CPack)
