weft_chapter(BUILDS_ON 06_tasks)
