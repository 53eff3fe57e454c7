find_package(CLI11 REQUIRED)
weft_library(flags PRIVATE_LINK CLI11::CLI11)
# Reading a command line takes no time, and optimising CLI11 would add seconds to a first build.
target_compile_options(weft_flags PRIVATE -O0)
