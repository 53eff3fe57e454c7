weft_chapter(BUILDS_ON 01_blocking)
