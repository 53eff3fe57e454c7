weft_tests(real LINK weft_real weft_08_semantics)
target_compile_definitions(test_real PRIVATE "REAL_CACHE=\"${PROJECT_BINARY_DIR}/real\"")
