# run.sh builds the fuzzers. This target gives editors and linters their flags.
add_library(fuzzers OBJECT EXCLUDE_FROM_ALL scenario.cpp url_list.cpp)
target_link_libraries(fuzzers PRIVATE weft_scenario weft_download)
