# The server is a program on the runtime, not a part of it, so only the course builds it.
weft_chapter(COURSE_ONLY BUILDS_ON 11_proactor LINK weft_info DEMO_LINK weft_demo)
