weft_library(delay)
