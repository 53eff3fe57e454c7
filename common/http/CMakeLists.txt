weft_library(http LINK weft_url PRIVATE_LINK weft_boost)
