// The smallest lock: whoever finds it taken tries again.
#pragma once

#include <atomic>

// The tests also pass a stand-in for `Atomic`, to act between two of your steps.
template <class Atomic = std::atomic<bool>>
class SpinLock {
public:
    void lock() {
        while (!try_lock()) continue;
    }

    bool try_lock() {
        // exercise 14.3 try_lock
        // Acquire: sees all that the last holder wrote before its release in unlock.
        return !held_.exchange(true, std::memory_order_acquire);
        // exercise end
    }

    void unlock() {
        // exercise 14.3 unlock
        held_.store(false, std::memory_order_release);  // release: see try_lock
        // exercise end
    }

private:
    Atomic held_{false};
};
