// A virtual clock for several threads. Time stands still while any of them runs, and jumps to the
// earliest deadline once all are waiting. What races in real time still races on it.
#pragma once

#include <condition_variable>
#include <map>
#include <mutex>
#include <set>

#include <weft/clock.hpp>

namespace weft {

class SharedVirtualClock : public Clock {
public:
    // That many threads count as running from the start.
    explicit SharedVirtualClock(int threads) : running_(threads) {}

    Time now() override;
    void block_until(Time deadline) override;
    void idle_until(Time deadline, Driver& driver, bool outside_work) override;
    void interrupt(Driver& driver) override;

private:
    // Waits until the deadline, or a wake with the same key. A wake that comes early is kept.
    void wait(const void* key, Time deadline);
    void wake(const void* key);
    void advance_if_all_wait();

    std::mutex mutex_;  // guards all that follows
    std::condition_variable changed_;
    Time now_{};
    int running_;
    std::map<const void*, Time> waiting_;
    std::set<const void*> woken_early_;
};

}  // namespace weft
