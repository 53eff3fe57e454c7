weft_chapter(BUILDS_ON 02_threads)
