weft_chapter(BUILDS_ON 11_proactor)
