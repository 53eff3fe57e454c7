#include <weft/strings.hpp>

namespace weft {
namespace {

constexpr auto npos = std::string_view::npos;

void drop_prefix(std::string_view& text, std::string_view prefix) {
    if (text.starts_with(prefix)) text.remove_prefix(prefix.size());
}

}  // namespace

std::string lower(std::string_view text) {
    std::string result(text);
    for (char& c : result) {
        if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
    }
    return result;
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    text = text.substr(0, text.find_last_not_of(blanks) + 1);
    return text.empty() ? text : text.substr(text.find_first_not_of(blanks));
}

std::string replace_all(std::string_view text, std::string_view from, std::string_view to) {
    std::string result;
    for (std::size_t at = 0; !from.empty() && (at = text.find(from)) != npos;) {
        result.append(text.substr(0, at)).append(to);
        text.remove_prefix(at + from.size());
    }
    result += text;
    return result;
}

std::vector<std::string> split_lines(std::string_view text) {
    std::vector<std::string> lines;
    while (true) {
        drop_prefix(text, "\uFEFF");
        if (text.empty()) return lines;
        lines.emplace_back(text.substr(0, text.find_first_of("\r\n")));
        text.remove_prefix(lines.back().size());
        drop_prefix(text, "\r");
        drop_prefix(text, "\n");
    }
}

}  // namespace weft
