// Text as a terminal lays it out.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace weft::table {

// The columns that `text` takes, once wrap has made it safe.
int width_of(std::string_view text);

// Breaks `text` into lines of at most `width` columns, at spaces where it can. Whatever could steer
// a terminal, or is not UTF-8, becomes U+FFFD, and a tab a space. There is always at least one
// line.
std::vector<std::string> wrap(std::string_view text, int width);

// `text` made safe, on one line, and ending in "…" if it had to be cut to `width`.
std::string shorten(std::string_view text, int width);

}  // namespace weft::table
