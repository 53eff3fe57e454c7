# Without python3, ctest lists this test as skipped.
add_test(NAME book_tools WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}" COMMAND sh -c [[
  command -v python3 >/dev/null && exec python3 -B -m unittest
  echo "skipped: needs python3"
  [ -z "$WEFT_NO_SKIP" ] && exit 77
]])
set_tests_properties(book_tools PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600
                     ENVIRONMENT "PYTHONPATH=${PROJECT_SOURCE_DIR}/common/book")
