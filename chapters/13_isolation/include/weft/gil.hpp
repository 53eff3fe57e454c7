// A global interpreter lock: a thread must hold it to run at all, so only one runs at a time.
//
// The holder lets go for two reasons only: it is about to block, or another thread has waited for a
// whole switch interval and asked. Waiters take numbered tickets, so that a holder who lets go and
// asks again at once goes to the back of the line.
#pragma once

#include <condition_variable>
#include <mutex>

#include <weft/clock.hpp>
#include <weft/sync.hpp>

namespace weft {

class Gil {
public:
    explicit Gil(Duration switch_interval = std::chrono::milliseconds{5})
        : interval_(switch_interval) {}

    void lock();
    void unlock();

    // The holder calls it often, wherever the shared data is in order. Unless asked, it keeps the
    // lock, at the cost of reading one number.
    void checkpoint();

    // Lets go for as long as it lives. Put one around each blocking call.
    class Released {
    public:
        explicit Released(Gil& gil) : gil_(gil) { gil_.unlock(); }
        Released(const Released&) = delete;
        ~Released() { gil_.lock(); }

    private:
        Gil& gil_;
    };

    // Whether a waiter has asked the present holder to let go.
    [[nodiscard]] bool asked() const { return requests_.value() > 0; }
    // How many threads hold it or wait for it, and how often it has been let go.
    [[nodiscard]] std::uint64_t in_line();
    [[nodiscard]] std::uint64_t releases();

private:
    void wait_for_turn(std::unique_lock<std::mutex>& guard, std::uint64_t ticket);

    const Duration interval_;
    std::mutex mutex_;  // guards all changes to what follows
    std::condition_variable changed_;
    std::uint64_t next_ticket_ = 0;
    std::uint64_t serving_ = 0;  // the ticket of the holder
    Count requests_;
};

}  // namespace weft
