// The learner's files in exercises/, and the chapters that are put together from them.
#pragma once

#include <set>

#include <exercises/course.hpp>

namespace weft::exercises {

// The learner's copies of a chapter's files. One that is missing counts as untouched.
Files learner_files(const fs::path& root, const Chapter& chapter);

// The lines that the learner expects a program to print.
Lines prediction_in(const Lines& file, const std::string& path);

// Whether the exercise is still as it was handed out, comments and spacing aside.
bool is_untouched(const Chapter& chapter, const Exercise& exercise, const Files& learner);

// Such edits to a file of the runtime count for every exercise of its chapter.
bool has_edits_outside_holes(const Chapter& chapter, const std::string& file, const Files& learner);

// The chapter's sources with the learner's answers to the exercises `ids`, the course's answers to
// all others, and whatever the learner has changed outside the holes. #line directives lead each
// line back to the file that it came from.
Files assemble(const fs::path& root, const Chapter& chapter, const Files& learner,
               const std::set<std::string>& ids);

struct Reset {
    fs::path copy;              // the folder with the old files; empty if there was nothing to keep
    bool edits_remain = false;  // outside the holes, where other answers may need them
};

// Puts the stub back. If it is back already, undoes the edits outside the holes too. Answers to
// other exercises in the same files stay.
Reset reset(const fs::path& root, const Chapter& chapter, const Exercise& exercise);

// Writes the compile_flags.txt through which clangd finds the headers for the chapter's exercises.
void write_editor_flags(const Course& course, const std::string& chapter);

}  // namespace weft::exercises
