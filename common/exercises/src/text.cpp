#include <exercises/text.hpp>

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <fstream>
#include <sstream>

namespace weft::exercises {

std::string join_lines(const Lines& lines) {
    std::string text;
    for (const std::string& line : lines) text.append(line).push_back('\n');
    return text;
}

void append(Lines& lines, const Lines& more) {
    lines.insert(lines.end(), more.begin(), more.end());
}

Lines indented(Lines lines, const std::string& indent) {
    for (std::string& line : lines) {
        line.insert(0, indent);
        line.erase(line.find_last_not_of(' ') + 1);
    }
    return lines;
}

Lines without_outer_blanks(Lines lines) {
    while (!lines.empty() && trim(lines.back()).empty()) lines.pop_back();
    const auto has_text = [](const std::string& line) { return !trim(line).empty(); };
    lines.erase(lines.begin(), std::find_if(lines.begin(), lines.end(), has_text));
    return lines;
}

std::string trim(std::string_view text) {
    return std::string(trimmed(text));
}

Lines words_of(const std::string& text) {
    Lines words;
    std::istringstream input(text);
    for (std::string word; input >> word;) words.push_back(word);
    return words;
}

std::string squeeze(const std::string& text) {
    return trim(replace_all(join_lines(words_of(text)), "\n", " "));
}

bool contains(std::string_view text, std::string_view part) {
    return text.find(part) != std::string_view::npos;
}

Lines fill_paragraphs(const Lines& lines, std::size_t width) {
    Lines result;
    bool fenced = false;
    bool open = false;  // the last line of `result` may take more words
    std::string hang;
    for (const std::string& line : lines) {
        const Lines words = words_of(line);
        const bool fence = line.starts_with("```");
        fenced = fenced != fence;
        if (fence || fenced || words.empty() || line.starts_with("    ") || line[0] == '|') {
            if (!fence) result.push_back(fenced ? "    " + line : line);
            open = false;
            continue;
        }
        const bool item = words[0] == "-" || (words[0].size() == 2 && words[0][1] == '.');
        if (item || !open) hang.assign(item ? words[0].size() + 1 : 0, ' ');
        open = open && !item;
        for (const std::string& word : words) {
            if (open && result.back().size() + 1 + word.size() <= width) {
                result.back() += " " + word;
            } else {
                result.push_back(open ? hang + word : word);
            }
            open = true;
        }
    }
    return result;
}

std::string line_directive(std::size_t index, const fs::path& file) {
    const std::string name = replace_all(replace_all(file.string(), "\\", "\\\\"), "\"", "\\\"");
    return fmt::format("#line {} \"{}\"", index + 1, name);
}

std::string digest(std::string_view text) {
    return fmt::format("{:016x}", std::hash<std::string_view>{}(text));
}

std::string read_text(const fs::path& file) {
    const std::ifstream input(file, std::ios::binary);
    if (!input) throw std::runtime_error("cannot read " + file.string());
    std::ostringstream text;
    text << input.rdbuf();
    return std::move(text).str();
}

Lines read_lines(const fs::path& file) {
    return split_lines(read_text(file));
}

void write_text(const fs::path& file, const std::string& text) {
    if (exists(file) && read_text(file) == text) return;
    create_directories(file.parent_path());
    const fs::path draft = file.parent_path() / ("." + unique_name());
    if (!(std::ofstream(draft, std::ios::binary) << text << std::flush)) {
        fs::remove(draft);
        throw std::runtime_error("cannot write " + file.string());
    }
    fs::rename(draft, file);
}

Lines files_under(const fs::path& folder) {
    Lines files;
    if (!is_directory(folder)) return files;
    for (const auto& entry : fs::recursive_directory_iterator(folder)) {
        if (entry.is_regular_file()) files.push_back(entry.path().lexically_relative(folder));
    }
    std::sort(files.begin(), files.end());
    return files;
}

std::string unique_name() {
    static std::atomic<unsigned> count = 0;
    return fmt::format("{}-{}", getpid(), count++);
}

}  // namespace weft::exercises
