weft_library(containers)
