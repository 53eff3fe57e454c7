#include <weft/download/text.hpp>

#include <fmt/format.h>
#include <boost/locale/utf.hpp>

namespace weft::download {
namespace {

namespace utf = boost::locale::utf;

constexpr std::size_t max_name = 240;  // file systems take 255 bytes
constexpr std::size_t max_extension = 16;

// Takes one character from the front, or one byte if they are not UTF-8.
utf::code_point take_character(std::string_view& text) {
    const char* next = text.data();
    const auto character = utf::utf_traits<char>::decode(next, text.data() + text.size());
    const bool valid = utf::is_valid_codepoint(character);
    text.remove_prefix(valid ? static_cast<std::size_t>(next - text.data()) : 1);
    return valid ? character : utf::illegal;
}

bool is_printable(utf::code_point c) {
    const bool control = c < 0x20 || (c >= 0x7F && c <= 0x9F);
    const bool reorders = c == 0x61C || c == 0x200E || c == 0x200F ||
                          (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
    return c != utf::illegal && !control && !reorders;
}

std::size_t extension_start(std::string_view name) {
    const auto dot = name.rfind('.');
    if (dot == std::string_view::npos || name.size() - dot > max_extension) return name.size();
    return name.substr(0, dot).ends_with(".tar") ? dot - 4 : dot;
}

}  // namespace

bool is_utf8(std::string_view text) {
    while (!text.empty()) {
        if (take_character(text) == utf::illegal) return false;
    }
    return true;
}

std::string printable(std::string_view text) {
    std::string result;
    while (!text.empty()) {
        const auto before = text;
        const bool keep = is_printable(take_character(text));
        result += keep ? before.substr(0, before.size() - text.size()) : "_";
    }
    return result;
}

std::string_view first_bytes(std::string_view text, std::size_t size) {
    while (size > 0 && size < text.size() && utf::utf_traits<char>::is_trail(text[size])) --size;
    return text.substr(0, size);
}

std::string file_name(const Url& url) {
    auto name = printable(trimmed(url.last_segment()));
    if (name.empty()) return "index.html";
    for (char& c : name) {
        if (c == '/' || c == '\\') c = '_';
    }
    if (name[0] == '.' || name[0] == '-') name[0] = '_';
    if (name.size() <= max_name) return name;
    const auto extension = name.substr(extension_start(name));
    return std::string(first_bytes(name, max_name - extension.size())) + extension;
}

std::string numbered(std::string_view name, std::size_t number) {
    if (number == 0) return std::string(name);
    const auto extension = extension_start(name);
    return fmt::format("{}-{}{}", name.substr(0, extension), number, name.substr(extension));
}

}  // namespace weft::download
