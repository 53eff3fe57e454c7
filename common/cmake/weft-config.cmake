# What find_package(weft) reads. It defines weft::weft.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
find_dependency(fmt)
find_dependency(PkgConfig)
pkg_check_modules(liburing REQUIRED IMPORTED_TARGET liburing>=2.3)

include("${CMAKE_CURRENT_LIST_DIR}/weft-targets.cmake")
