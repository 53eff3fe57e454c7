weft_tests(ordering LINK weft_each_stage weft_runner)
