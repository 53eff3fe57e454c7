// The places where a real runtime may go more than one way.
//
// A model asks Chance at each of them. Its first run takes way 0 everywhere. Later runs take
// detours, and only a detour that changes the result is a race: most ties change nothing.
#pragma once

#include <weft/scenario.hpp>

#include <functional>
#include <map>
#include <optional>

namespace weft::semantics {

enum class Hazard : std::uint8_t {
    same_deadline,
    due_this_instant,
    shared_duration,
    yield_and_overdue_timer,
    order_at_exit,
    task_started_at_exit,
};

struct Fork {
    Hazard hazard{};
    scenario::Millis at_ms = 0;
    int line = 0;
    int other_line = 0;  // of what it competes with, for the hazards that name two things
    int ways = 2;
};

struct Chance {
    std::map<std::size_t, int> detours;  // the way to take at the Nth fork, where it is not 0
    std::vector<Fork> forks;             // those met so far

    int pick(const Fork& fork) {
        const auto detour = detours.find(forks.size());
        forks.push_back(fork);
        return detour == detours.end() ? 0 : detour->second % fork.ways;
    }
};

using Model = std::function<scenario::Result(Chance&)>;

// Runs `model` again with detours, in search of a result other than `usual`, whose run met `forks`.
std::optional<scenario::Race> find_race(const Model& model, const scenario::Result& usual,
                                        const std::vector<Fork>& forks);

}  // namespace weft::semantics
