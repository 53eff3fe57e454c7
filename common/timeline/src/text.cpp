#include "text.hpp"

#include <fmt/format.h>

#include <weft/json.hpp>

namespace weft::timeline {
namespace {

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

bool continues_character(char byte) {
    return (static_cast<unsigned char>(byte) & 0xC0) == 0x80;
}

}  // namespace

std::string printable(std::string_view text) {
    std::string result;
    for (const char c : repair_utf8(text)) {
        const auto byte = static_cast<unsigned char>(c);
        if (result.ends_with('\xC2') && byte < 0xA0) {  // the controls above ASCII
            result.back() = ' ';
        } else {
            result += byte < ' ' || byte == 0x7F ? ' ' : c;
        }
    }
    // XML has no place for these two.
    return replaced(replaced(result, "\uFFFE", "\uFFFD"), "\uFFFF", "\uFFFD");
}

std::string time_text(std::chrono::nanoseconds time) {
    auto value = static_cast<double>(time.count());
    if (value == 0) return "0 s";
    for (const char* unit : {"ns", "µs", "ms"}) {
        if (value < 999.95) return fmt::format("{:.4g} {}", value, unit);
        value /= 1000;
    }
    return value < 1000 ? fmt::format("{:.4g} s", value) : fmt::format("{:.0f} s", value);
}

int width_of(std::string_view text) {
    // fmt knows which characters are wide, and tells by how much it pads.
    const std::size_t field = 2 * text.size();
    return static_cast<int>(field + text.size() - fmt::format("{:<{}}", text, field).size());
}

std::string fit(std::string_view text, int columns) {
    if (width_of(text) <= columns) return std::string{text};
    std::size_t end = 0;
    for (std::size_t next = 1; next < text.size(); ++next) {
        if (continues_character(text[next])) continue;
        if (width_of(text.substr(0, next)) >= columns) break;
        end = next;
    }
    return std::string{text.substr(0, end)} + "…";
}

std::string xml_escaped(std::string_view text) {
    const std::string escaped = replaced(replaced(std::string{text}, "&", "&amp;"), "<", "&lt;");
    return replaced(replaced(escaped, ">", "&gt;"), "\"", "&quot;");
}

std::string json_string(std::string_view text) {
    // With no "<" in it, it cannot end the <script> element that holds it.
    return replaced(Json{text}.dump(), "<", "\\u003c");
}

}  // namespace weft::timeline
