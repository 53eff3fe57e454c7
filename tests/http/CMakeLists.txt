weft_tests(http LINK weft_http weft_demo_server weft_posix)
