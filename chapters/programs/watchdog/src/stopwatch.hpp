// Times a stretch of one thread, cheaply enough to time every turn of every task.
#pragma once

#include <chrono>

namespace weft {

class Stopwatch {
public:
    Stopwatch();

    // Time in which a busy machine kept the thread from a core does not count.
    [[nodiscard]] bool has_passed(std::chrono::nanoseconds limit) const;

private:
    std::chrono::nanoseconds start_;
};

}  // namespace weft
