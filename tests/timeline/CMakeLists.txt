weft_tests(timeline LINK weft_timeline weft_json)
