weft_tests(exercises LINK weft_exercises weft_json NEEDS weft weft-exercises)
