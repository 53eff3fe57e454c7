// A runtime on which a seed decides everything: which ready task runs next, how long each call
// takes, how many bytes it moves and whether it fails. One seed always gives the same run.
#pragma once

#include <functional>

#include <weft/coro.hpp>

#include "virtual_kernel.hpp"

namespace weft::test {

// What a simulated program can see and do, besides use the runtime.
struct World {
    explicit World(std::uint64_t seed) : dice(seed) {}

    // Notes the first thing that is found wrong. The run goes on, so that its tasks unwind.
    void expect(bool holds, std::string_view what) {
        if (!holds && failure.empty()) failure = what;
    }

    Dice dice;
    VirtualKernel kernel{dice};
    std::string failure;
};

using Story = std::function<Coro<>(World&)>;

// Returns what went wrong, if anything did: an expectation, an error, a hang or an open descriptor.
std::string simulate(const Story& story, std::uint64_t seed);

// Fails the test case at the first seed that goes wrong, and says how to replay it. It tries 1,000,
// or WEFT_SEEDS. WEFT_SEED picks one, and draws it to the terminal, or to the file WEFT_TIMELINE.
void check_seeds(const Story& story);

}  // namespace weft::test
