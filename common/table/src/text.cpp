#include <weft/table/text.hpp>

#include <algorithm>
#include <clocale>
#include <cwchar>

#include <weft/json.hpp>

namespace weft::table {
namespace {

struct Character {
    std::string bytes;
    int width;
};

// The marks that reorder a line.
bool is_bidi_control(wchar_t code) {
    return (code >= 0x202A && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
}

std::vector<Character> characters_of(std::string_view raw) {
    static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    constexpr wchar_t emoji_form = 0xFE0F;  // which widens the character before it
    const std::string text = repair_utf8(raw);
    std::vector<Character> characters;
    const locale_t outer = uselocale(utf8);
    for (std::size_t at = 0; at < text.size();) {
        wchar_t code = 0;
        std::mbstate_t state{};
        std::size_t size = std::mbrtowc(&code, &text[at], text.size() - at, &state);
        if (size == 0 || size > text.size()) size = 1;
        const int width = code == emoji_form ? 1 : wcwidth(code);
        if (code == 0 || width < 0 || is_bidi_control(code)) {
            characters.push_back({code == '\t' ? " " : "\uFFFD", 1});
        } else {
            characters.push_back({text.substr(at, size), width});
        }
        at += size;
    }
    uselocale(outer);
    return characters;
}

}  // namespace

int width_of(std::string_view text) {
    int width = 0;
    for (const Character& character : characters_of(text)) width += character.width;
    return width;
}

std::vector<std::string> wrap(std::string_view text, int width) {
    const std::vector<Character> characters = characters_of(text);
    std::vector<std::string> lines;
    for (std::size_t begin = 0; begin < characters.size() || lines.empty();) {
        std::size_t end = begin;
        for (int used = 0; end < characters.size(); ++end) {
            used += characters[end].width;
            if (used > width && end > begin) break;
        }
        std::size_t next = end;
        for (std::size_t space = end; end < characters.size() && space > begin; --space) {
            if (characters[space].bytes != " ") continue;
            end = space;
            next = space + 1;
            break;
        }
        lines.emplace_back();
        for (; begin < end; ++begin) lines.back() += characters[begin].bytes;
        begin = next;
    }
    return lines;
}

std::string shorten(std::string_view text, int width) {
    constexpr std::size_t most_bytes_a_column = 16;
    const std::string_view start = text.substr(0, most_bytes_a_column * (width + 1));
    const bool fits = start.size() == text.size() && width_of(start) <= width;
    std::string line;
    int room = fits ? width : width - 1;
    for (const Character& character : characters_of(start)) {
        room -= character.width;
        if (room < 0) break;
        line += character.bytes;
    }
    return fits ? line : line + "…";
}

}  // namespace weft::table
