weft_library(trace)
