weft_tests(scenario LINK weft_scenario)
