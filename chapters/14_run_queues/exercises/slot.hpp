// Hands one number from one thread to another, with no lock.
#pragma once

#include <atomic>
#include <optional>

class Slot {
public:
    // Called once.
    void put(long value) {
        // exercise 14.2 put
        value_ = value;
        // Release: whoever sees the slot full also sees the value (see get).
        full_.store(true, std::memory_order_release);
        // exercise end
    }

    // Gives nothing until put has been called. It never waits.
    [[nodiscard]] std::optional<long> get() const {
        // exercise 14.2 get
        if (!full_.load(std::memory_order_acquire)) return std::nullopt;  // acquire: see put
        return value_;
        // exercise end
    }

private:
    long value_ = 0;
    std::atomic<bool> full_ = false;
};
