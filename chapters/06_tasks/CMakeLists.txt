weft_chapter(BUILDS_ON 05_event_loop)
