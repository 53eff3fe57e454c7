find_package(Catch2 REQUIRED GLOBAL)

weft_library(test_support LINK Catch2::Catch2WithMain weft_process PRIVATE_LINK weft_posix)
target_compile_definitions(weft_test_support PUBLIC
                           WEFT_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                           WEFT_BINARY_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
target_precompile_headers(weft_test_support PRIVATE include/support/precompiled.hpp)
target_link_options(weft_test_support INTERFACE -Wl,-u,weft_quieten_watchdog)
