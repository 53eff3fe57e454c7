// Cuts a scenario's text into lines and words, however it was saved or typed.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace weft::scenario {

std::vector<std::string> split_lines(std::string_view source);
std::string_view trim(std::string_view text);

// Removes the first word from `text` and returns it. An `=` is a word of its own.
std::string_view take_word(std::string_view& text);

std::string lower(std::string_view word);
bool is_name(std::string_view word);

// A word in a message: in backticks, cut short, and harmless to a terminal.
std::string quote(std::string_view word);

}  // namespace weft::scenario
