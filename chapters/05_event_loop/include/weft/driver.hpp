// Where a loop sleeps when it has nothing to run.
#pragma once

#include <condition_variable>
#include <mutex>

#include <weft/clock.hpp>

namespace weft {

class IoDriver;

class Driver {
public:
    virtual ~Driver() = default;

    // Sleeps for `limit` at most, which may be `never`. It may return sooner.
    virtual void wait(Duration limit) = 0;
    // Ends the wait that is under way, or else the next one. Any thread may call it.
    virtual void notify() = 0;

    // From chapter 09 on, a driver also carries out I/O while the loop waits in it.
    [[nodiscard]] virtual bool has_io_pending() const { return false; }
    virtual IoDriver* io() { return nullptr; }
};

// A driver that can only sleep.
class SleepDriver : public Driver {
public:
    void wait(Duration limit) override;
    void notify() override;

private:
    std::mutex mutex_;
    std::condition_variable changed_;
    bool notified_ = false;
};

}  // namespace weft
