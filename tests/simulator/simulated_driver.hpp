// One more driver. An operation waits a while, is carried out on the virtual kernel, and waits
// again before its task hears of it, so completions overtake each other and cancels come too late.
#pragma once

#include <optional>
#include <vector>

#include "virtual_kernel.hpp"

namespace weft::test {

class SimulatedDriver final : public IoDriver {
public:
    // Waiting in it moves `now` on.
    SimulatedDriver(Dice& dice, VirtualKernel& kernel, Time& now)
        : dice_(dice), kernel_(kernel), now_(now) {}

    bool attempt(Operation& operation) override;
    void notify() override {}  // there is no other thread
    Kernel& kernel() override { return kernel_; }

    // What each task waited for, if ever all of them waited for I/O that could not come.
    std::string deadlock;

private:
    struct Flight {
        Operation* operation;
        Time due;
        std::optional<long> result;
    };

    void start(Operation& operation) override;
    void stop(Operation& operation) override;
    void wait_for_completions(Duration limit) override;

    void carry_out_those_due();
    bool complete_those_due();
    [[nodiscard]] Time next_due() const;
    Time after_a_delay();

    Dice& dice_;
    VirtualKernel& kernel_;
    Time& now_;
    std::vector<Flight> flights_;
};

}  // namespace weft::test
