weft_tests(compare LINK weft_compare weft_each_stage weft_process
           NEEDS weft-compare without-uring)
