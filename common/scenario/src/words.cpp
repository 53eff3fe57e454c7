#include "words.hpp"

#include <array>

#include <weft/strings.hpp>
#include <weft/terminal.hpp>

namespace weft::scenario {
namespace {

// The last two, a no-break and an ideographic space, come with text pasted from a page.
constexpr std::array<std::string_view, 6> spaces{" ", "\t", "\f", "\v", "\u00A0", "\u3000"};

bool drop_leading_space(std::string_view& text) {
    for (const std::string_view space : spaces) {
        if (!text.starts_with(space)) continue;
        text.remove_prefix(space.size());
        return true;
    }
    return false;
}

bool drop_trailing_space(std::string_view& text) {
    for (const std::string_view space : spaces) {
        if (!text.ends_with(space)) continue;
        text.remove_suffix(space.size());
        return true;
    }
    return false;
}

bool ends_a_word(std::string_view rest) {
    return rest.empty() || rest.front() == '=' || drop_leading_space(rest);
}

}  // namespace

std::string_view trim(std::string_view text) {
    while (drop_leading_space(text) || drop_trailing_space(text)) {
    }
    return text;
}

std::string_view take_word(std::string_view& text) {
    text = trim(text);
    std::size_t size = text.empty() ? 0 : 1;
    while (!text.starts_with('=') && !ends_a_word(text.substr(size))) ++size;
    const std::string_view word = text.substr(0, size);
    text = trim(text.substr(size));
    return word;
}

bool is_name(std::string_view word) {
    constexpr std::string_view allowed = "abcdefghijklmnopqrstuvwxyz_0123456789";
    return !word.empty() && (word.front() < '0' || word.front() > '9') &&
           lower(word).find_first_not_of(allowed) == std::string::npos;
}

std::string quote(std::string_view word) {
    return "`" + shorten(word, 40) + "`";
}

}  // namespace weft::scenario
