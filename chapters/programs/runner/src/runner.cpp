#include <weft/runner.hpp>

#include <fmt/format.h>

#include <algorithm>

#include <weft/stages.hpp>

#include "interpreters.hpp"

namespace weft::runner {
namespace {

using scenario::Program;
using scenario::Race;
using scenario::Result;

// The search for a race tries this many interleavings, or fewer of a long run.
constexpr unsigned most_shuffles = 24;
constexpr std::size_t most_steps_searched = 50'000;

Result run_at(const Program& program, std::string_view stage, Pace pace) {
    return is_coroutine_stage(stage) ? run_on_loops(program, stage, pace)
                                     : run_on_threads(program, stage, pace);
}

std::string what_comes(const Result& result, std::size_t index) {
    if (!result.cannot_run.empty()) return "a deadlock";
    if (index < result.events.size()) {
        return fmt::format("\"{:.40}\" at {} ms", result.events[index].text,
                           result.events[index].at_ms);
    }
    const bool ok = result.outcome == scenario::Outcome::ok;
    return fmt::format("{} at {} ms", ok ? "the end" : "an error", result.total_ms);
}

// The earliest point at which some other interleaving parts from `usual`.
std::vector<Race> find_race(const Program& program, std::string_view stage, const Result& usual) {
    if (!is_parallel_stage(stage) || !usual.cannot_run.empty()) return {};
    const TraceScope untraced(nullptr);
    const std::size_t shuffles =
        std::clamp<std::size_t>(most_steps_searched / usual.steps.size(), 1, most_shuffles);
    std::vector<Race> found;
    std::size_t earliest = usual.events.size() + 1;
    for (unsigned seed = 1; seed <= shuffles && earliest > 0; ++seed) {
        const Result other = run_shuffled(program, stage, seed);
        const auto index = first_difference(usual, other);
        if (!index || *index >= earliest) continue;
        earliest = *index;
        const bool at_end = earliest == usual.events.size();
        found.assign(1, {at_end ? usual.total_ms : usual.events[earliest].at_ms,
                         at_end ? 0 : usual.events[earliest].line,
                         fmt::format("Threads run at once, so in place of {} there may be {}.",
                                     what_comes(usual, earliest), what_comes(other, earliest))});
    }
    return found;
}

}  // namespace

bool is_parallel_stage(std::string_view stage) {
    return stage == "threads" || stage == "futures" || is_multi_core_stage(stage);
}

Result run_scenario(const Program& program, std::string_view stage) {
    Result result = run_at(program, stage, {});
    result.races = find_race(program, stage, result);
    return result;
}

Result run_shuffled(const Program& program, std::string_view stage, unsigned seed) {
    return run_at(program, stage, {.seed = seed});
}

Result run_in_real_time(const Program& program, std::string_view stage) {
    Result result = run_at(program, stage, {.real = true});
    snap_to_grid(result, program.grid());
    const TraceScope untraced(nullptr);
    result.races = run_scenario(program, stage).races;
    return result;
}

}  // namespace weft::runner
