weft_chapter(BUILDS_ON 10_channels PKG_CONFIG liburing>=2.3 COURSE_LINK weft_09_examples
             DEMO_LINK weft_demo)
