// A hole is the part of a source file between "// exercise 06.2" and "// exercise end".
#pragma once

#include <functional>
#include <optional>

#include <exercises/text.hpp>

namespace weft::exercises {

struct Hole {
    std::string id;
    std::string part;  // tells apart the holes of one exercise
    std::string indent;
    std::size_t begin = 0;  // the line after the opening marker
    std::size_t end = 0;    // the closing marker

    [[nodiscard]] Lines body(const Lines& file) const;
};

// Throws, naming `path` and the line, if the markers do not pair up.
std::vector<Hole> find_holes(const Lines& file, const std::string& path);

// The hole with the same id and part as `like`. Throws if there is not exactly one.
Hole matching_hole(const Lines& file, const std::string& path, const Hole& like);

// The file with a new body in each hole for which `body_for` gives one.
Lines fill_holes(const Lines& file, const std::string& path,
                 const std::function<std::optional<Lines>(const Hole&)>& body_for);

// The text without white space and whole-line comments: equal for the same code.
std::string code_of(const Lines& lines);

}  // namespace weft::exercises
