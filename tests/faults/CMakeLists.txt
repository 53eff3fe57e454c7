add_executable(without-uring programs/without_uring.cpp)

weft_tests(faults LINK weft_each_stage NEEDS without-uring)

# The watchdog lists each task from its start, so run once as the installed library does.
add_test(NAME faults_unwatched COMMAND test_faults "[shutdown],[cancellation],[stuck]")
set_tests_properties(faults_unwatched PROPERTIES TIMEOUT 600 ENVIRONMENT WEFT_WATCHDOG=off)
