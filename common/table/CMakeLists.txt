weft_library(table PRIVATE_LINK weft_text)
# This is on the path of a first build, and is fast enough without optimising.
target_compile_options(weft_table PRIVATE -O0)
