weft_tests(rule LINK weft_rule weft_08_semantics)
