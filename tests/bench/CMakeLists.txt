weft_tests(bench LINK weft_json NEEDS weft-bench)
