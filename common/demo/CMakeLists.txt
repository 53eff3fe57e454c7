weft_library(demo LINK weft_trace PRIVATE_LINK weft_timeline)
