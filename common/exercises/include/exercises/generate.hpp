// What exercises/ and solutions/ hold, made from chapters/.
#pragma once

#include <exercises/course.hpp>
#include <exercises/holes.hpp>

namespace weft::exercises {

// The line after which a learner writes a prediction, up to the end of the comment.
inline constexpr std::string_view prediction_opening = "/* Your prediction";

// What a hole holds when it is handed out: the task as a comment, then the stub.
Lines shipped_body(const Chapter& chapter, const std::string& file, const Hole& hole);

// Makes `Chapter::shipped`.
Files shipped_files(const Chapter& chapter);

Lines solution_page(const Chapter& chapter, const Exercise& exercise);

struct Regenerated {
    Lines changed;  // written or removed
    Lines kept;     // out of date, but edited by someone
};

// Brings the chapter's folders in exercises/ and solutions/ up to date, sparing every edited file.
// With `dry_run` it only says what it would do.
Regenerated regenerate(const fs::path& root, const Chapter& chapter, bool dry_run);

}  // namespace weft::exercises
