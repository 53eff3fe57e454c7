weft_chapter(BUILDS_ON 07_composition LINK weft_system_calls COURSE_LINK weft_http weft_demo_server
             DEMO_LINK weft_demo)
