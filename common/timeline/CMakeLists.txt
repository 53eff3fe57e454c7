weft_library(timeline LINK weft_trace weft_flags PRIVATE_LINK weft_json weft_text)
# This is on the path of a first build, and is fast enough without optimising.
target_compile_options(weft_timeline PRIVATE -O0)

# The program carries the page's files, and knows where to find the source lines that it shows.
foreach(part html css js)
  file(READ page/page.${part} page_${part})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page/page.${part})
endforeach()
configure_file(page/embedded.cpp.in embedded.cpp @ONLY)
target_sources(weft_timeline PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/embedded.cpp")
target_include_directories(weft_timeline PRIVATE src)
