// Times and other people's text, made fit to show.
#pragma once

#include <chrono>
#include <string>
#include <string_view>

namespace weft::timeline {

// Valid UTF-8 on one line, with no control characters.
std::string printable(std::string_view text);

// Such as "1.5 s" or "20 ms".
std::string time_text(std::chrono::nanoseconds time);

// The columns that printable text takes in a terminal, and that text cut to fit in `columns`.
int width_of(std::string_view text);
std::string fit(std::string_view text, int columns);

std::string xml_escaped(std::string_view text);
std::string json_string(std::string_view text);

}  // namespace weft::timeline
