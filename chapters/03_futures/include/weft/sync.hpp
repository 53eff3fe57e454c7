// Three small things that threads can share: a Lock, a Flag and a Count. Read them as a mutex, a
// bool and an int; chapter 14 opens them.
#pragma once

#include <sys/single_threaded.h>

#include <atomic>
#include <cstdint>

namespace weft {

// True until the process starts a second thread. Till then nothing can race, so the costly
// read-modify-write instructions can be skipped, as the C library's own locks skip them.
inline bool only_one_thread() {
    return __libc_single_threaded != 0;
}

// A mutex of one byte, for sections of a few instructions.
class Lock {
public:
    void lock() {
        if (only_one_thread()) {
            held_.store(true, std::memory_order_relaxed);  // a later thread starts after this
        } else if (!try_lock()) {
            wait_and_lock();
        }
    }

    // Acquire: sees all that the last holder wrote before its release in unlock.
    bool try_lock() { return !held_.exchange(true, std::memory_order_acquire); }
    void unlock() { held_.store(false, std::memory_order_release); }

private:
    void wait_and_lock();

    std::atomic<bool> held_ = false;
};

// A bool that starts false and, once set, stays set.
class Flag {
public:
    // Release and acquire: whoever sees the flag set also sees what was written before it was.
    void set() { set_.store(true, std::memory_order_release); }
    [[nodiscard]] bool is_set() const { return set_.load(std::memory_order_acquire); }

    // Sets it, and returns true to the one caller who was first.
    [[nodiscard]] bool claim() {
        if (!only_one_thread()) return !set_.exchange(true);
        const bool first = !is_set();
        set();
        return first;
    }

private:
    std::atomic<bool> set_ = false;
};

// The number of owners of something.
class Count {
public:
    explicit Count(std::int32_t start = 0) : value_(start) {}

    // Returns the new value.
    std::int32_t add(std::int32_t change) {
        if (!only_one_thread()) return value_.fetch_add(change) + change;
        const std::int32_t sum = value() + change;
        value_.store(sum, std::memory_order_relaxed);  // a later thread starts after this
        return sum;
    }

    [[nodiscard]] std::int32_t value() const { return value_.load(); }

private:
    std::atomic<std::int32_t> value_;
};

}  // namespace weft
