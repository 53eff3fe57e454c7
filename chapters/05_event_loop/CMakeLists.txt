weft_chapter(BUILDS_ON 04_coroutines LINK weft_containers weft_delay weft_trace
             DEMO_LINK weft_demo)
