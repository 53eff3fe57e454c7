weft_chapter()
