#include "stopwatch.hpp"

#include <cstdio>
#include <ctime>

namespace weft {
namespace {

using std::chrono::nanoseconds;
using namespace std::chrono_literals;

// It reads a number that the kernel updates at each tick, so it costs a few nanoseconds.
nanoseconds coarse_now() {
    timespec now{};
    clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
    return std::chrono::seconds{now.tv_sec} + nanoseconds{now.tv_nsec};
}

nanoseconds time_spent_waiting_for_a_core() {
    long long waiting = 0;
    if (std::FILE* file = std::fopen("/proc/thread-self/schedstat", "re")) {
        if (std::fscanf(file, "%*s %lld", &waiting) != 1) waiting = 0;
        std::fclose(file);
    }
    return nanoseconds{waiting};
}

// That figure is dear to read, so a stopwatch starts from a recent one. It can only err towards
// saying that the limit has not passed.
struct Reading {
    nanoseconds at{};
    nanoseconds waited{};
};
constinit thread_local Reading recent;
constexpr nanoseconds time_between_readings = 250ms;

}  // namespace

Stopwatch::Stopwatch() : start_(coarse_now()) {
    if (start_ - recent.at > time_between_readings) {
        recent = {start_, time_spent_waiting_for_a_core()};
    }
}

bool Stopwatch::has_passed(nanoseconds limit) const {
    constexpr nanoseconds longest_tick = 10ms;
    const nanoseconds at_least = coarse_now() - start_ - longest_tick;
    if (at_least <= limit) return false;
    return at_least - (time_spent_waiting_for_a_core() - recent.waited) > limit;
}

}  // namespace weft
