// Hands one number from one thread to another, with no lock.
#pragma once

#include <weft/todo.hpp>

#include <atomic>
#include <optional>

class Slot {
public:
    // Called once.
    void put(long value) {
        // exercise 14.2 put
        // Publish a value (build)
        //
        // One thread calls `put`, and another calls `get` until it has the number. `value_` is an
        // ordinary variable, so the atomic `full_` must put the write before the read. Use
        // `full_.store(true, ORDER)` and `full_.load(ORDER)`, each with the weakest
        // `std::memory_order_...` that is right.
        //
        //     ./weft check 14.2      ./weft hint 14.2
        weft::todo();
        // exercise end
    }

    // Gives nothing until put has been called. It never waits.
    [[nodiscard]] std::optional<long> get() const {
        // exercise 14.2 get
        // Another part of the task above.
        weft::todo();
        // exercise end
    }

private:
    long value_ = 0;
    std::atomic<bool> full_ = false;
};
