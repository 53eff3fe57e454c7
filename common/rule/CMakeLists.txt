weft_library(rule LINK weft_scenario)
