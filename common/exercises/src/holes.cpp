#include <exercises/holes.hpp>

#include <fmt/format.h>

#include <cstring>

namespace weft::exercises {
namespace {

bool is_id(const std::string& word) {
    return word.size() > 3 && word[2] == '.' && word.find_first_not_of("0123456789") == 2 &&
           word.find_first_not_of("0123456789", 3) == std::string::npos;
}

// The words after "// exercise", if the line is a marker.
Lines marker_words(const std::string& line) {
    if (strcasestr(line.c_str(), "exercise") == nullptr) return {};
    const std::string text = trim(line);
    if (!text.starts_with("//")) return {};
    const Lines words = words_of(lower(text.substr(2)));
    if (words.size() < 2 || words.size() > 3 || words[0] != "exercise") return {};
    if (words[1] != "end" && !is_id(words[1])) return {};
    return {words.begin() + 1, words.end()};
}

[[noreturn]] void unpaired(const std::string& path, std::size_t line, const std::string& fault) {
    throw std::runtime_error(fmt::format("{}:{}: {}", path, line, fault));
}

}  // namespace

Lines Hole::body(const Lines& file) const {
    return {file.begin() + static_cast<long>(begin), file.begin() + static_cast<long>(end)};
}

std::vector<Hole> find_holes(const Lines& file, const std::string& path) {
    std::vector<Hole> holes;
    bool open = false;
    for (std::size_t line = 0; line < file.size(); ++line) {
        const Lines words = marker_words(file[line]);
        if (words.empty()) continue;
        if (words[0] == "end") {
            if (!open) unpaired(path, line + 1, "no \"// exercise ID\" line comes before this end");
            holes.back().end = line;
            open = false;
        } else if (open) {
            break;
        } else {
            const std::string indent = file[line].substr(0, file[line].find('/'));
            holes.push_back({words[0], words.size() > 1 ? words[1] : "", indent, line + 1});
            open = true;
        }
    }
    if (open)
        unpaired(path, holes.back().begin, "no \"// exercise end\" line closes this exercise");
    return holes;
}

Hole matching_hole(const Lines& file, const std::string& path, const Hole& like) {
    auto holes = find_holes(file, path);
    std::erase_if(holes,
                  [&](const Hole& hole) { return hole.id != like.id || hole.part != like.part; });
    if (holes.size() == 1) return holes[0];
    throw std::runtime_error(fmt::format("{}: the line \"// exercise {}\" is {}", path,
                                         trim(like.id + " " + like.part),
                                         holes.empty() ? "missing" : "there twice"));
}

Lines fill_holes(const Lines& file, const std::string& path,
                 const std::function<std::optional<Lines>(const Hole&)>& body_for) {
    Lines result;
    std::size_t line = 0;
    for (const Hole& hole : find_holes(file, path)) {
        while (line < hole.begin) result.push_back(file[line++]);
        append(result, body_for(hole).value_or(hole.body(file)));
        line = hole.end;
    }
    while (line < file.size()) result.push_back(file[line++]);
    return result;
}

std::string code_of(const Lines& lines) {
    std::string code;
    for (const std::string& line : lines) {
        if (trim(line).starts_with("//")) continue;
        for (const std::string& word : words_of(line)) code += word;
    }
    return code;
}

}  // namespace weft::exercises
