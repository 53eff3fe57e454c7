// The runtime with one loop, on the thread that calls run. Jobs run first in, first out.
#pragma once

#include <weft/callback.hpp>
#include <weft/runtime.hpp>

namespace weft {

class EventLoop : public Runtime, private ReadyQueue {
public:
    explicit EventLoop(std::unique_ptr<Clock> clock = std::make_unique<RealClock>(),
                       std::unique_ptr<Driver> driver = std::make_unique<SleepDriver>());
    ~EventLoop() override { close(); }

private:
    void run_loops() override { loop().run(); }
    void push(Job& job) override { ready_.push(job); }
    Job* pop() override { return ready_.pop(); }
    bool wait_for_work() override;

    Fifo ready_;
};

}  // namespace weft
