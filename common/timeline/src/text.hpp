// Times and text, as the formats write them.
#pragma once

#include <chrono>
#include <string>
#include <string_view>

namespace weft::timeline {

// Such as "1.5 s" or "20 ms".
std::string time_text(std::chrono::nanoseconds time);

std::string xml_escaped(std::string_view text);
std::string json_string(std::string_view text);

}  // namespace weft::timeline
