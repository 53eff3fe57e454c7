// Checks an answer to an exercise. Learners' answers and the verifier's take this one path.
#pragma once

#include <functional>

#include <exercises/builder.hpp>
#include <exercises/verdict.hpp>
#include <weft/checkout.hpp>

namespace weft::exercises {

struct CheckOptions {
    std::string preset;  // empty: the one that each exercise asks for
    unsigned jobs = 1;
    bool look_for_traps = false;
};

class Checker {
public:
    Checker(Checkout checkout, CheckOptions options)
        : checkout_(std::move(checkout)), options_(std::move(options)) {}

    // Has CMake build what these exercises link to. `check` may then be called from any thread.
    void prepare(const std::vector<const Exercise*>& exercises) const;

    // It runs the tests once, and once more each time that `again` says so of the last verdict.
    [[nodiscard]] Verdict check(const Chapter& chapter, const Exercise& exercise,
                                const Files& learner,
                                const std::function<bool(const Verdict&)>& again = {}) const;

    // Opens the exercise in gdb, and returns gdb's exit code.
    [[nodiscard]] int debug(const Chapter& chapter, const Exercise& exercise,
                            const Files& learner) const;

    // Runs the exercise and draws its timeline to `file`; with "-", to the result's output.
    [[nodiscard]] Finished draw(const Chapter& chapter, const Exercise& exercise,
                                const Files& learner, const std::string& file) const;

    [[nodiscard]] Recipe recipe_for(const Exercise& exercise) const;

private:
    [[nodiscard]] std::string preset_for(const Exercise& exercise) const;
    [[nodiscard]] Verdict run_tests(const Build& build, const Exercise& exercise,
                                    const Evidence& evidence) const;

    Checkout checkout_;
    CheckOptions options_;
};

}  // namespace weft::exercises
