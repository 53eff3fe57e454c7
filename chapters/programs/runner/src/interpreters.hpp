// The two ways to run a scenario: on the stages that have coroutines, and on those before them.
#pragma once

#include <weft/scenario.hpp>

namespace weft::runner {

// How a run keeps time: on the wall clock, or in lockstep with a seed.
struct Pace {
    bool real = false;
    unsigned seed = 0;
};

scenario::Result run_on_loops(const scenario::Program& program, std::string_view stage, Pace pace);
scenario::Result run_on_threads(const scenario::Program& program, std::string_view stage,
                                Pace pace);

}  // namespace weft::runner
