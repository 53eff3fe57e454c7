weft_chapter(BUILDS_ON 09_reactor)
