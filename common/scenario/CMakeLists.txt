weft_library(scenario LINK weft_json PRIVATE_LINK weft_text)
