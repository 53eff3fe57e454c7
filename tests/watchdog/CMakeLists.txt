add_executable(misbehave programs/misbehave.cpp)
target_link_libraries(misbehave PRIVATE weft_stages)

weft_tests(watchdog LINK weft_each_stage NEEDS misbehave)
