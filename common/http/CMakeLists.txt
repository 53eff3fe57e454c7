# Beast is all headers, and not every system packages a CMake file with those.
find_path(BOOST_INCLUDE_DIR boost/beast/http/basic_parser.hpp REQUIRED)
weft_library(http LINK weft_url)
target_include_directories(weft_http SYSTEM PRIVATE "${BOOST_INCLUDE_DIR}")
