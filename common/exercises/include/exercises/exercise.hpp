// One exercise, as its author describes it. book/reference/exercises.md has the format.
#pragma once

#include <cstdint>

#include <exercises/text.hpp>

namespace weft::exercises {

enum class Kind : std::uint8_t { build, predict, debug, use };

std::string name_of(Kind kind);

// A fenced block: new code for a hole, or a diff against the solution.
struct Block {
    std::string part;
    bool is_diff = false;
    Lines lines;
};

// One way to fill an exercise's holes. A hole for which it has no block keeps the solution.
struct Answer {
    std::string name;
    std::string shows;  // what the verdict must say when it rejects this answer
    bool needs_sanitizer = false;
    Lines remarks;
    std::vector<Block> blocks;

    // Throws if a diff does not fit the solution in exactly one place.
    [[nodiscard]] Lines body(const std::string& part, const Lines& solution,
                             const std::string& indent) const;
};

struct Exercise {
    std::string id;       // 06.2
    std::string chapter;  // 06_tasks
    std::string stem;     // 2_spawn
    std::string title;
    Kind kind = Kind::build;
    std::string preset = "asan";
    std::string tests;  // its folder in tests/
    Lines task;
    std::vector<Lines> hints;
    Lines why;
    Lines output;  // of a program to predict
    Answer stub;
    std::vector<Answer> wrong;
    std::vector<Answer> right;
    Lines files;  // the chapter's files that the learner opens, relative to the chapter

    [[nodiscard]] std::string description_path() const;
};

// Reads chapters/CHAPTER/exercises/STEM.md. It leaves `files` for the chapter to fill in.
Exercise parse_exercise(const std::string& chapter, const std::string& stem, const Lines& text);

}  // namespace weft::exercises
