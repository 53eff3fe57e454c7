// Runs the rest of a test case once on each stage.
#pragma once

#include <cstdlib>

#include <support/catch.hpp>
#include <support/skip.hpp>
#include <support/uring.hpp>
#include <weft/run.hpp>
#include <weft/stages.hpp>

namespace weft::test {

// Two, unless WEFT_TEST_THREADS says otherwise.
inline int worker_count() {
    const char* count = std::getenv("WEFT_TEST_THREADS");
    return count != nullptr ? std::atoi(count) : 2;
}

// Calls `body(stage)` in a section named after each. Catch2's assertions are for one thread, so
// make them after the run, not inside its tasks.
template <class Body>
void on_stages(const std::vector<std::string>& stages, Body body) {
    for (const std::string& stage : stages) {
        DYNAMIC_SECTION("on " << stage) {
            if (stage != "proactor-uring" || needs(uring_allowed(), "io_uring")) body(stage);
        }
    }
}

// Runs `main` on the stage, on a virtual clock.
template <class T>
T run_on(const std::string& stage, Coro<T> main) {
    const auto runtime = make_runtime(stage, {.threads = worker_count(), .virtual_clock = true});
    return run(*runtime, std::move(main));
}

template <class T>
T run_in_real_time(const std::string& stage, Coro<T> main) {
    const auto runtime = make_runtime(stage, {.threads = worker_count()});
    return run(*runtime, std::move(main));
}

}  // namespace weft::test
