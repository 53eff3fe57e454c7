weft_chapter(BUILDS_ON 14_run_queues DEMO_LINK weft_demo)
