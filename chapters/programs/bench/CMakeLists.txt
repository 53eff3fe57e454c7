weft_library(bench LINK weft_15_work_stealing)
add_executable(weft-bench main.cpp)
target_link_libraries(weft-bench PRIVATE weft_bench weft_stages weft_flags)
set_target_properties(weft-bench PROPERTIES WEFT_NO_WATCHDOG ON)
