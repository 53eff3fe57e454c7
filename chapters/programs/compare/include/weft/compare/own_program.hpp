// Comparing a C++ file of the reader's own, which defines `weft::Coro<> main_task()`.
#pragma once

#include <chrono>
#include <filesystem>

#include <weft/compare/comparison.hpp>

namespace weft::compare {

struct OwnProgram {
    std::filesystem::path file;
    Names stages;
    std::chrono::milliseconds limit;  // of each run
    std::string timeline;             // empty for none
};

struct OwnRuns {
    Runs runs;
    std::string drawing;  // for a timeline that goes to the terminal
};

// Builds it, and runs it on each stage in a process of its own. What the compiler says goes to
// standard error, and a file that does not build is an exception.
OwnRuns run_own_program(const OwnProgram& program);

void show_own_program(table::Page& page, const OwnProgram& program, const Runs& runs);

}  // namespace weft::compare
