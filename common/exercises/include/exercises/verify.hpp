// Tests an exercise's tests: they must reject its stub and wrong answers, and take its right ones.
#pragma once

#include <exercises/checker.hpp>

namespace weft::exercises {

struct Trial {
    std::string name;   // such as "wrong: resumes inline"
    std::string fault;  // empty if the verdict was as the exercise says it must be
    bool skipped = false;
    Verdict verdict;
    double seconds = 0;
};

// Tries the answers whose name contains `only`, `runs` times each. It reads nothing from
// exercises/.
std::vector<Trial> verify(const Checker& checker, const Chapter& chapter, const Exercise& exercise,
                          const std::string& only, int runs = 1);

}  // namespace weft::exercises
