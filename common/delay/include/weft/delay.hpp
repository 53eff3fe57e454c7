// Lengths and points of time, with arithmetic that cannot overflow.
#pragma once

#include <chrono>

namespace weft {

using Duration = std::chrono::nanoseconds;
using Time = Duration;  // since a clock was made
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

// A limit as poll and epoll take it. It is rounded up: rounded down, a loop would wake before its
// timer was due, and spin.
int whole_milliseconds(Duration limit);

}  // namespace weft
