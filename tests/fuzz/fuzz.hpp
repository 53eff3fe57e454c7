// What the libFuzzer targets share.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <string>
#include <string_view>

namespace weft::fuzz {

inline void require(bool kept, const char* promise) {
    if (kept) return;
    std::fprintf(stderr, "broken promise: %s\n", promise);
    std::abort();
}

// The same lines, ending in CRLF.
inline std::string with_crlf(std::string_view text) {
    std::string result;
    char previous = 0;
    for (const char c : text) {
        if (c == '\n' && previous != '\r') result += '\r';
        result += c;
        previous = c;
    }
    return result;
}

}  // namespace weft::fuzz
