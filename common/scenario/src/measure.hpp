// What a program will do at most, which is known before it runs: it has no loops or branches.
#pragma once

#include <weft/scenario/program.hpp>

namespace weft::scenario {

// Numbers the runs of functions. Throws ScenarioError on recursion, or past a limit.
void measure(Program& program);

}  // namespace weft::scenario
