weft_chapter(BUILDS_ON 06_tasks DEMO_LINK weft_demo)
