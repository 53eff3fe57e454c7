// Really runs a scenario on any of the ten stages.
#pragma once

#include <weft/scenario.hpp>

namespace weft::runner {

inline constexpr int workers = 2;  // on the multi-core stages, and in the pool of `futures`
inline constexpr std::size_t most_threads = 2000;  // that `threads` may start

// Whether two things can run at the same moment there.
bool is_parallel_stage(std::string_view stage);

// On a virtual clock, with threads that take turns: the result is exact, and the same every time.
// `races` says if other turns give another result. The run is reported to `trace_sink`.
// It throws UringRefused for `proactor-uring` where the system does not allow that.
scenario::Result run_scenario(const scenario::Program& program, std::string_view stage);

// One run on the virtual clock, in which threads take turns at random, as `seed` decides.
scenario::Result run_shuffled(const scenario::Program& program, std::string_view stage,
                              unsigned seed);

// On the wall clock, with threads that run freely. Times are snapped to the scenario's grid.
scenario::Result run_in_real_time(const scenario::Program& program, std::string_view stage);

}  // namespace weft::runner
