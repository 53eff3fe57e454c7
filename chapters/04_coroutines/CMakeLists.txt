weft_chapter(BUILDS_ON 03_futures DEMO_LINK weft_demo)
