weft_library(process)
# This is on the path of a first build, and spends its time waiting for other programs.
target_compile_options(weft_process PRIVATE -O0)
