weft_library(runner LINK weft_scenario weft_stages)
# This is on the path of a first build, and nothing in it is timed.
target_compile_options(weft_runner PRIVATE -O0)
