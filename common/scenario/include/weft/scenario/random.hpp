// Random scenarios, for testing one way of running them against another.
#pragma once

#include <weft/scenario/program.hpp>

namespace weft::scenario {

// The source of a small valid scenario, the same for a seed on every machine. Its durations are
// small multiples of `grid`. Two in three have no `cancel`, so that Node can run them.
std::string random_scenario(std::uint32_t seed, Millis grid = 100);

}  // namespace weft::scenario
