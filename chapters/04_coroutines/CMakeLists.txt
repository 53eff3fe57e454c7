weft_chapter(BUILDS_ON 03_futures)
