# `check`, which CI runs, builds the example as a project of its own. This target gives editors and
# linters its flags.
add_executable(echo_example EXCLUDE_FROM_ALL echo/main.cpp)
target_link_libraries(echo_example PRIVATE weft::weft)
