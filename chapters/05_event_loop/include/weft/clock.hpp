// Time as a loop sees it: the real thing, or a virtual time that skips each wait.
#pragma once

#include <chrono>

#include <weft/delay.hpp>

namespace weft {

class Driver;

class Clock {
public:
    virtual ~Clock() = default;

    virtual Time now() = 0;
    // Holds this thread, and so everything on its loop, until `deadline`.
    virtual void block_until(Time deadline) = 0;
    // The loop has nothing to run: sleeps in its driver until `deadline` at the latest.
    // `outside_work` says that I/O or another thread may bring work sooner.
    virtual void idle_until(Time deadline, Driver& driver, bool outside_work) = 0;
    // Ends an idle_until. Any thread may call it. A clock for several loops overrides it.
    virtual void interrupt(Driver& driver);
};

class RealClock : public Clock {
public:
    Time now() override { return std::chrono::steady_clock::now() - start_; }
    void block_until(Time deadline) override;
    void idle_until(Time deadline, Driver& driver, bool outside_work) override;

private:
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

// For one loop. Running takes no time, and waiting jumps to the deadline. Only while there is
// outside work, which cannot be hurried, does it go at the real speed.
class VirtualClock : public Clock {
public:
    Time now() override { return now_; }
    void block_until(Time deadline) override;
    void idle_until(Time deadline, Driver& driver, bool outside_work) override;

private:
    Time now_{};
};

}  // namespace weft
