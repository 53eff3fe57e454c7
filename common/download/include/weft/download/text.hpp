// The name under which a URL is saved.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include <weft/url.hpp>

namespace weft::download {

// One part of a path: printable, not hidden, not like an option, and short enough for a number.
std::string file_name(const Url& url);

// "a.txt" gives "a-1.txt", and "a.tar.gz" gives "a-1.tar.gz". Number 0 is the name itself.
std::string numbered(std::string_view name, std::size_t number);

}  // namespace weft::download
