// Runs a learner's program, which may hang, crash, flood its output or leave early.
#pragma once

#include <exercises/text.hpp>
#include <weft/process.hpp>

namespace weft::exercises {

// Ends a hang within five seconds. SIGQUIT comes first, so the runtime can list its tasks, then
// SIGABRT, so a sanitizer can say where the program was. Time spent waiting for a core on a busy
// machine does not count.
Finished run_guarded(const Lines& command, const fs::path& folder);

// Gives a file and line to each frame of `program` that a sanitizer showed only as an offset, as
// that of g++ 12 does for many inline functions.
std::string with_source_lines(const std::string& report, const fs::path& program);

// What Catch2's XML reporter wrote, even if it was cut short.
struct TestReport {
    bool complete = false;
    bool ran_a_test = false;
    std::string test;   // the last one that began
    std::string place;  // of the failure, or else of that test
    bool failed = false;
    std::string assertion;  // CHECK(a == b)
    std::string expansion;  // 1 == 2
    std::string exception;
    Lines messages;
};

TestReport parse_test_report(const std::string& xml);

}  // namespace weft::exercises
