// Runs weft-compare as a user would.
#pragma once

#include <sstream>

#include <support/catch.hpp>
#include <support/files.hpp>
#include <weft/process.hpp>
#include <weft/terminal.hpp>

namespace weft::test {

inline Finished compare_with(std::vector<std::string> arguments,
                             const std::filesystem::path& folder = {}) {
    arguments.insert(arguments.begin(), built_program("weft-compare"));
    return run_process({.arguments = arguments, .folder = folder}, std::chrono::minutes{5});
}

inline std::vector<std::string> lines_of(const std::string& text) {
    std::istringstream stream(text);
    std::vector<std::string> lines;
    for (std::string line; std::getline(stream, line);) lines.push_back(line);
    return lines;
}

// With each run of spaces and line ends as one space, so that wrapping and padding do not matter.
inline std::string flat(const std::string& text) {
    std::istringstream stream(text);
    std::string words;
    for (std::string word; stream >> word;) words += word + ' ';
    return words;
}

inline void check_fits(const std::string& text) {
    for (const std::string& line : lines_of(text)) {
        INFO(line);
        CHECK(width_of(line) <= 100);
    }
}

}  // namespace weft::test
