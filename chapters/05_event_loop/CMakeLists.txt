weft_chapter(BUILDS_ON 04_coroutines LINK weft_trace COURSE_LINK weft_demo)
