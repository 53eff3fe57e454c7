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
    // A tally that races (debug)
    //
    // Download threads call `add_file`, while another thread calls `totals` to draw a progress bar.
    // The author knew that a mutex was needed, and still there is a data race. Run the check:
    // ThreadSanitizer names two lines that touch the same memory with nothing to put them in order.
    // Mend it.
    //
    //     ./weft check 02.2      ./weft hint 02.2
    void add_file(std::size_t size) {
        const std::lock_guard guard(mutex_);
        totals_.files += 1;
        totals_.bytes += size;
    }

    Totals totals() {
        return totals_;
    }
    // exercise end

private:
    std::mutex mutex_;
    Totals totals_;
};
