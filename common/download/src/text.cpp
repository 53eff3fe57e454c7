#include <weft/download/text.hpp>

#include <fmt/format.h>

#include <weft/strings.hpp>
#include <weft/terminal.hpp>

namespace weft::download {
namespace {

constexpr std::size_t max_name = 240;  // file systems take 255 bytes
constexpr std::size_t max_extension = 16;

std::size_t extension_start(std::string_view name) {
    const auto dot = name.rfind('.');
    if (dot == std::string_view::npos || name.size() - dot > max_extension) return name.size();
    return name.substr(0, dot).ends_with(".tar") ? dot - 4 : dot;
}

}  // namespace

std::string file_name(const Url& url) {
    auto name = replace_unprintable(trimmed(url.last_segment()), "_");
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
