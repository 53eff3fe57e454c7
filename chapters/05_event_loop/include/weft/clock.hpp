// Time as a loop sees it: the real thing, or a virtual time that skips each wait.
#pragma once

#include <chrono>

namespace weft {

class Driver;

using Duration = std::chrono::nanoseconds;
using Time = Duration;  // since the clock was made
inline constexpr Time never = Time::max();

// A duration in any unit, held between zero and `never` so that no sum can overflow.
class Delay {
public:
    template <class Rep, class Period>
    constexpr Delay(std::chrono::duration<Rep, Period> length) {
        constexpr std::chrono::duration<double> longest = never / 2;
        const std::chrono::duration<double> roughly = length;
        if (roughly.count() > 0) {
            length_ = roughly < longest ? std::chrono::ceil<Duration>(length) : never;
        }
    }

    [[nodiscard]] constexpr Duration length() const { return length_; }
    [[nodiscard]] constexpr Time after(Time start) const {
        return length_ < never - start ? start + length_ : never;
    }

private:
    Duration length_{};
};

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
