// Lines of text, and the files that hold them.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <weft/strings.hpp>

namespace weft::exercises {

namespace fs = std::filesystem;

using Lines = std::vector<std::string>;
using Files = std::map<std::string, Lines>;  // by relative path

std::string join_lines(const Lines& lines);
void append(Lines& lines, const Lines& more);
Lines indented(Lines lines, const std::string& indent);
Lines without_outer_blanks(Lines lines);

std::string trim(std::string_view text);  // a copy of trimmed(text)
Lines words_of(const std::string& text);
std::string squeeze(const std::string& text);  // each run of white space becomes one space
bool contains(std::string_view text, std::string_view part);

// Fills paragraphs to `width`. Lists, tables, indented lines and fenced code stay as they are.
Lines fill_paragraphs(const Lines& lines, std::size_t width);

// Tells the compiler that the next line is line `index` of `file`, counting from 0.
std::string line_directive(std::size_t index, const fs::path& file);

// Tells texts apart in caches. It may differ between machines.
std::string digest(std::string_view text);

std::string read_text(const fs::path& file);
Lines read_lines(const fs::path& file);

// Replaces the file in one step, and leaves it alone if it already holds this text.
void write_text(const fs::path& file, const std::string& text);

// The files under a folder, relative to it and sorted; none if there is no such folder.
Lines files_under(const fs::path& folder);

// A name that no other thread or process is using.
std::string unique_name();

}  // namespace weft::exercises
