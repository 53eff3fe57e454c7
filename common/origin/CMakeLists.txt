weft_library(origin)
