weft_tests(text LINK weft_text)
