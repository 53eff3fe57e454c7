// What the build writes into the program (see page/embedded.cpp.in).
#pragma once

namespace weft::timeline::embedded {

extern const char* const page_html;
extern const char* const page_css;
extern const char* const page_js;
extern const char* const source_tree;

}  // namespace weft::timeline::embedded
