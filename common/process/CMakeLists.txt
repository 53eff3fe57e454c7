weft_library(process)
