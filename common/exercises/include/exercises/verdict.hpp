// Turns what the compiler and the tests said into the one thing for a learner to look at.
#pragma once

#include <exercises/run.hpp>

namespace weft::exercises {

enum class Outcome : std::uint8_t {
    solved,
    todo,
    does_not_compile,
    failed,
    crashed,
    hung,
    skipped
};

std::string name_of(Outcome outcome);

struct Verdict {
    Outcome outcome = Outcome::todo;
    std::string headline;
    Lines details;
    std::string log;  // everything that the tools said

    [[nodiscard]] std::string text() const { return headline + "\n" + join_lines(details); }
};

// `learner` has the learner's files by their path from `root`, for quoting a line.
struct Evidence {
    fs::path root;
    Files learner;
};

Verdict judge_build(const Evidence& evidence, const std::string& errors);
Verdict judge_tests(const Evidence& evidence, const Finished& run, const TestReport& report);
Verdict judge_prediction(const Lines& predicted, const Lines& printed);

// The forms that g++ 12 miscompiles, from the output of clang-query.
Lines describe_traps(const Evidence& evidence, const std::string& matches);

}  // namespace weft::exercises
