weft_library(command LINK weft_process)

add_executable(weft main.cpp doctor.cpp installed.cpp suite.cpp)
target_link_libraries(weft PRIVATE weft_command)
target_compile_definitions(weft PRIVATE WEFT_VERSION="${PROJECT_VERSION}")

# The command only starts other programs, and a first run waits for it to compile.
target_compile_options(weft_command PRIVATE -O0)
target_compile_options(weft PRIVATE -O0)
