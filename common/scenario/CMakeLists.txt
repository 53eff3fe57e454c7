weft_library(scenario LINK weft_json)
