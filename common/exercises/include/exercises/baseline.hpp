// A hole in a header would have a check recompile every source file that includes it. But where the
// hole is inside a function, only that function changes. Without optimisation no call to it is
// inlined, and the linker keeps the first copy that it sees. So one new object with that function,
// linked first, is enough, and the rest can be the course's own objects: the baseline.
#pragma once

#include <optional>
#include <set>

#include <exercises/course.hpp>

namespace weft::exercises {

// The chapter's sources with a label at each such hole, which shows in an object file what
// function it is in. Nothing if the exercise's holes or the learner's edits may reach further.
std::optional<Files> baseline_for(const fs::path& root, const Chapter& chapter,
                                  const Exercise& exercise, const Files& learner);

// The functions of an object file, by the section that each inline one has to itself.
struct ObjectCode {
    std::set<std::string> inline_functions;
    std::set<std::string> with_hole;  // those that hold a hole of the exercise

    static ObjectCode read(const fs::path& object, const Exercise& exercise);
};

}  // namespace weft::exercises
