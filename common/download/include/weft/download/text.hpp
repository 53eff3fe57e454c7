// Text from outside, made fit for a terminal and for a folder.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include <weft/url.hpp>

namespace weft::download {

bool is_utf8(std::string_view text);

// With '_' for each character that could steer a terminal, and for each byte that is not UTF-8.
std::string printable(std::string_view text);

// At most `size` bytes from the start, without splitting a character.
std::string_view first_bytes(std::string_view text, std::size_t size);

// One part of a path: printable, not hidden, not like an option, and short enough for a number.
std::string file_name(const Url& url);

// "a.txt" gives "a-1.txt", and "a.tar.gz" gives "a-1.tar.gz". Number 0 is the name itself.
std::string numbered(std::string_view name, std::size_t number);

}  // namespace weft::download
