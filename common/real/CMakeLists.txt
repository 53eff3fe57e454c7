weft_library(real LINK weft_scenario PRIVATE_LINK weft_emit weft_process)
