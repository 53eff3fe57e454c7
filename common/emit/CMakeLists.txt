weft_library(emit LINK weft_scenario)
