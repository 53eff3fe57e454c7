#include <weft/terminal.hpp>

#include <unistd.h>
#include <boost/locale/utf.hpp>

#include <clocale>
#include <cstdlib>
#include <cwchar>

namespace weft {
namespace {

namespace utf = boost::locale::utf;

constexpr std::string_view replacement = "\uFFFD";

struct Character {
    std::string_view bytes;
    utf::code_point code;

    [[nodiscard]] bool is_printable() const {
        const bool control = code < 0x20 || (code >= 0x7F && code <= 0x9F);
        const bool reorders = code == 0x61C || code == 0x200E || code == 0x200F ||
                              (code >= 0x2028 && code <= 0x202E) ||
                              (code >= 0x2066 && code <= 0x2069);
        return code != utf::illegal && !control && !reorders;
    }

    [[nodiscard]] bool is_tab_or_newline() const { return code == '\t' || code == '\n'; }

    [[nodiscard]] int width() const {
        constexpr utf::code_point emoji_form = 0xFE0F;  // which widens the character before it
        if (code < 0x80 || code == emoji_form) return 1;
        static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
        const locale_t outer = uselocale(utf8);
        const int known = wcwidth(static_cast<wchar_t>(code));
        uselocale(outer);
        return known < 0 ? 1 : known;
    }
};

// Takes one character from the front, or one byte if they are not UTF-8.
Character take_character(std::string_view& text) {
    const char* next = text.data();
    const utf::code_point code = utf::utf_traits<char>::decode(next, text.data() + text.size());
    const bool valid = utf::is_valid_codepoint(code);
    const std::string_view bytes(text.data(), valid ? next : text.data() + 1);
    text.remove_prefix(bytes.size());
    return {bytes, valid ? code : utf::illegal};
}

Character take_printable(std::string_view& text) {
    const Character character = take_character(text);
    if (character.is_printable()) return character;
    return character.is_tab_or_newline() ? Character{" ", ' '} : Character{replacement, 0xFFFD};
}

// Takes as much as fits in `width` columns, and gives it in its printable form.
std::string take_columns(std::string_view& text, int width) {
    std::string taken;
    for (std::string_view rest = text; !rest.empty(); text = rest) {
        const Character character = take_printable(rest);
        width -= character.width();
        if (width < 0) break;
        taken += character.bytes;
    }
    return taken;
}

}  // namespace

bool is_utf8(std::string_view text) {
    while (!text.empty()) {
        if (take_character(text).code == utf::illegal) return false;
    }
    return true;
}

std::string_view first_bytes(std::string_view text, std::size_t size) {
    while (size > 0 && size < text.size() && utf::utf_traits<char>::is_trail(text[size])) --size;
    return text.substr(0, size);
}

std::string replace_unprintable(std::string_view text, std::string_view stand_in) {
    std::string result;
    while (!text.empty()) {
        const Character character = take_character(text);
        result += character.is_printable() ? character.bytes : stand_in;
    }
    return result;
}

std::string printable(std::string_view text) {
    std::string result;
    while (!text.empty()) result += take_printable(text).bytes;
    return result;
}

std::string printable_lines(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        const Character character = take_character(text);
        const bool stays = character.is_printable() || character.is_tab_or_newline();
        result += stays ? character.bytes : replacement;
    }
    return result;
}

int width_of(std::string_view text) {
    int width = 0;
    while (!text.empty()) width += take_printable(text).width();
    return width;
}

std::vector<std::string> wrap(std::string_view text, int width) {
    const std::string safe = printable(text);
    std::vector<std::string> lines;
    for (std::string_view rest = safe; !rest.empty() || lines.empty();) {
        const std::string_view start = rest;
        std::size_t size = take_columns(rest, width).size();
        if (size == 0 && !rest.empty()) size = take_character(rest).bytes.size();
        const std::size_t space = start.substr(0, size + 1).rfind(' ');
        if (!rest.empty() && space != std::string_view::npos && space > 0) {
            size = space;
            rest = start.substr(space + 1);
        }
        lines.emplace_back(start.substr(0, size));
    }
    return lines;
}

std::string shorten(std::string_view text, int width) {
    // Any number of accents may sit on one letter, so the bytes have a limit too.
    constexpr std::size_t most_bytes_a_column = 16;
    std::string_view start = first_bytes(text, most_bytes_a_column * (width > 0 ? width : 1));
    std::string_view rest = start;
    std::string line = take_columns(rest, width);
    if (rest.empty() && start.size() == text.size()) return line;
    return take_columns(start, width - 1) + "…";
}

bool wants_colour() {
    const char* no_colour = std::getenv("NO_COLOR");
    return (no_colour == nullptr || *no_colour == '\0') && isatty(STDOUT_FILENO) != 0;
}

}  // namespace weft
