// Counts the files and bytes that have been downloaded. Any thread may call it.
#pragma once

#include <cstddef>
#include <mutex>

class Tally {
public:
    struct Totals {
        std::size_t files = 0;
        std::size_t bytes = 0;
    };

    // exercise 02.2
    void add_file(std::size_t size) {
        const std::lock_guard guard(mutex_);
        totals_.files += 1;
        totals_.bytes += size;
    }

    Totals totals() {
        const std::lock_guard guard(mutex_);
        return totals_;
    }
    // exercise end

private:
    std::mutex mutex_;
    Totals totals_;
};
