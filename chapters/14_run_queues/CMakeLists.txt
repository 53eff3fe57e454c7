weft_chapter(BUILDS_ON 11_proactor DEMO_LINK weft_demo)
