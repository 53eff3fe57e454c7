// Ordinary functions, spawned in the way of each stage.
#pragma once

#include <functional>
#include <string>

#include <weft/clock.hpp>

namespace weft::compare {

struct Jobs {
    std::size_t count;
    std::size_t at_a_time;  // so many are spawned, and then all are waited for
    std::function<void(std::size_t index)> job;
};

// Returns how long they took.
Duration run_jobs(const std::string& stage, const Jobs& jobs);

}  // namespace weft::compare
