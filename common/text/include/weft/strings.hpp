// What std::string lacks.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace weft {

// Only the letters of ASCII change.
std::string lower(std::string_view text);

// Without the spaces, tabs and line endings around it.
std::string_view trimmed(std::string_view text);

std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

// A line ends with LF, CRLF or CR, and loses a byte order mark at its start, so that every editor's
// file reads the same.
std::vector<std::string> split_lines(std::string_view text);

}  // namespace weft
