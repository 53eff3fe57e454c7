# Its header serves any suite that runs on every stage.
add_library(weft_each_stage INTERFACE)
target_include_directories(weft_each_stage INTERFACE include)
target_link_libraries(weft_each_stage INTERFACE weft_stages)

weft_tests(stages LINK weft_each_stage)
