// A loop's timers. They fire by deadline, and those with one deadline in the order they were set.
#pragma once

#include <cstdint>

#include <weft/chained_heap.hpp>
#include <weft/clock.hpp>
#include <weft/sync.hpp>

namespace weft {

// It lives inside whatever waits for it, so setting one allocates nothing.
class Timer : public HeapLink<Timer> {
public:
    virtual ~Timer() = default;

    // Called with the timers locked, so it may queue a job but not run one.
    virtual void expire() noexcept = 0;
    // Called instead of expire when the loop has stopped for good.
    virtual void abandon() noexcept {}

    // The order of the heap.
    static bool earlier(const Timer& a, const Timer& b);

private:
    friend class Timers;

    Time deadline_{};
    std::uint64_t order_ = 0;
};

// It is locked because, from chapter 14 on, other threads cancel and fire timers too.
class Timers {
public:
    void set(Timer& timer, Time now, Delay delay);
    // False if it is not set, or has expired. Either way, its expire is not running afterwards.
    bool cancel(Timer& timer);

    // Returns how many were due.
    int fire_due(Clock& clock);
    [[nodiscard]] Time next_deadline();
    void abandon_all();

private:
    Lock lock_;
    ChainedHeap<Timer> heap_;  // read it as a plain heap: its chains are for speed (chapter 15)
    std::uint64_t timers_set_ = 0;
};

}  // namespace weft
