weft_library(system_calls LINK weft_delay)
