weft_tests(info LINK weft_info)
