// Cuts a scenario's text into words, however it was saved or typed.
#pragma once

#include <string>
#include <string_view>

namespace weft::scenario {

// Without the spaces around it, of whatever script.
std::string_view trim(std::string_view text);

// Removes the first word from `text` and returns it. An `=` is a word of its own.
std::string_view take_word(std::string_view& text);

bool is_name(std::string_view word);

// A word in a message: in backticks, cut short, and harmless to a terminal.
std::string quote(std::string_view word);

}  // namespace weft::scenario
