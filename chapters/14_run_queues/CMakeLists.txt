weft_chapter(BUILDS_ON 11_proactor COURSE_LINK weft_demo)
