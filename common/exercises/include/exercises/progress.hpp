// How far a learner is. It follows from the files: a verdict is remembered only to save a check.
#pragma once

#include <exercises/checker.hpp>

namespace weft::exercises {

class Progress {
public:
    Progress(const Checkout& checkout, Course& course, CheckOptions options)
        : checkout_(checkout), course_(course), checker_(checkout, std::move(options)) {}

    [[nodiscard]] const Checker& checker() const { return checker_; }

    // Builds and runs the learner's answer as it is now.
    Verdict check(const Exercise& exercise);

    // Checks only an answer that has been edited and has no verdict yet.
    Outcome outcome(const Exercise& exercise);

    // The first from `from` on, going round, that is neither solved nor skipped; null if none is.
    const Exercise* next_unsolved(const Exercise* from = nullptr);

    // Counts one more hint as seen, and returns how many have been.
    std::size_t take_hint(const Exercise& exercise);

    // Writes the chapters that --mine builds. Returns the exercises for which the course's code
    // stands in, because they are not solved.
    std::vector<const Exercise*> assemble_runtime(const fs::path& folder);

private:
    [[nodiscard]] fs::path verdict_file(const Exercise& exercise, const Files& learner);

    Checkout checkout_;
    Course& course_;
    Checker checker_;
    std::map<std::string, std::string> course_digests_;  // by chapter and folder of tests
};

// Whether there is nothing more that a learner can do about it on this machine.
bool is_done(Outcome outcome);

}  // namespace weft::exercises
