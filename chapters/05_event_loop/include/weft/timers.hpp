// A loop's timers. They fire by deadline, and those with one deadline in the order they were set.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <weft/clock.hpp>
#include <weft/sync.hpp>

namespace weft {

// It lives inside whatever waits for it, so setting one allocates nothing.
class Timer {
public:
    virtual ~Timer() = default;

    // Called with the timers locked, so it may queue a job but not run one.
    virtual void expire() noexcept = 0;
    // Called instead of expire when the loop has stopped for good.
    virtual void abandon() noexcept {}

private:
    friend class Timers;
    friend class TimerHeap;

    Time deadline_{};
    std::uint64_t order_ = 0;
    Timer* before_ = nullptr;  // its neighbours in a chain
    Timer* after_ = nullptr;
    std::uint32_t heap_index_ = 0;
    std::uint8_t lane_ = 0;
    bool is_set_ = false;
};

// A binary heap, earliest first, in which each timer knows its place and so can leave early.
class TimerHeap {
public:
    [[nodiscard]] Timer* first() const { return timers_.empty() ? nullptr : timers_.front(); }
    void push(Timer& timer);
    void erase(Timer& timer);
    void replace(Timer& leaving, Timer& coming);

private:
    static bool earlier(const Timer& a, const Timer& b);
    void settle(Timer& timer, std::size_t hole);
    void put(Timer& timer, std::size_t index);

    std::vector<Timer*> timers_;
};

// Programs use a few delays many times over, and timers of one delay are due in the order in which
// they are set. So they wait in a chain, and only the head of each chain is in the heap.
// Read it as one heap: the chains are for speed alone, and chapter 15 gives the reason.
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
    void remove(Timer& timer);

    Lock lock_;
    TimerHeap heap_;
    std::array<Timer*, 256> chain_ends_{};  // for each lane, the timer that was set last
    std::uint64_t timers_set_ = 0;
};

}  // namespace weft
