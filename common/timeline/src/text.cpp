#include "text.hpp"

#include <fmt/format.h>

#include <weft/json.hpp>
#include <weft/strings.hpp>

namespace weft::timeline {

std::string time_text(std::chrono::nanoseconds time) {
    auto value = static_cast<double>(time.count());
    if (value == 0) return "0 s";
    for (const char* unit : {"ns", "µs", "ms"}) {
        if (value < 999.95) return fmt::format("{:.4g} {}", value, unit);
        value /= 1000;
    }
    return value < 1000 ? fmt::format("{:.4g} s", value) : fmt::format("{:.0f} s", value);
}

std::string xml_escaped(std::string_view text) {
    std::string escaped{text};
    // XML has no place for the last two.
    for (const auto& [plain, safe] : {std::pair{"&", "&amp;"},
                                      {"<", "&lt;"},
                                      {">", "&gt;"},
                                      {"\"", "&quot;"},
                                      {"\uFFFE", "\uFFFD"},
                                      {"\uFFFF", "\uFFFD"}}) {
        escaped = replace_all(escaped, plain, safe);
    }
    return escaped;
}

std::string json_string(std::string_view text) {
    // With no "<" in it, it cannot end the <script> element that holds it.
    return replace_all(Json{text}.dump(), "<", "\\u003c");
}

}  // namespace weft::timeline
