weft_tests(serve LINK weft_each_stage weft_http weft_posix NEEDS weft-serve)
