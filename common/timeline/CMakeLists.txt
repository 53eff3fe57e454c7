weft_library(timeline LINK weft_trace weft_flags)
