weft_library(text PRIVATE_LINK weft_boost)
# This is on the path of a first build, and is fast enough without optimising.
target_compile_options(weft_text PRIVATE -O0)
