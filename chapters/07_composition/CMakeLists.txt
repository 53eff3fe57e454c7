weft_chapter(BUILDS_ON 06_tasks COURSE_LINK weft_demo)
