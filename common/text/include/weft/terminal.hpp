// Text from outside, made safe for a terminal and laid out as one shows it.
//
// What is *unprintable* could steer a terminal or garble a line: a control character, a mark that
// reorders or breaks a line, or a byte that is not UTF-8.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace weft {

bool is_utf8(std::string_view text);

// At most `size` bytes from the start, without splitting a character.
std::string_view first_bytes(std::string_view text, std::size_t size);

std::string replace_unprintable(std::string_view text, std::string_view stand_in);

// On one line: a tab or a newline becomes a space, and all else that is unprintable U+FFFD.
std::string printable(std::string_view text);

// The same, but tabs and newlines stay.
std::string printable_lines(std::string_view text);

// These three work on printable(text).
int width_of(std::string_view text);  // in columns
// Lines of at most `width` columns, broken at spaces where it can be. There is at least one.
std::vector<std::string> wrap(std::string_view text, int width);
// Ends in "…" if it had to be cut to `width`.
std::string shorten(std::string_view text, int width);

// Whether standard output is a terminal, and NO_COLOR is not set.
bool wants_colour();

}  // namespace weft
