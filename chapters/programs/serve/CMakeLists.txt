add_executable(weft-serve main.cpp stop_signals.cpp)
target_link_libraries(weft-serve PRIVATE weft_12_server weft_stages weft_timeline weft_flags)
