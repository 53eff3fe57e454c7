// The smallest lock: whoever finds it taken tries again.
#pragma once

#include <weft/todo.hpp>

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
        // A lock from one bool (build)
        //
        // `try_lock` takes the lock and gives true, or gives false if it is held. A lock has two
        // duties: only one thread may hold it, and each holder must see what the last one wrote.
        // `held_` has `load(ORDER)`, `store(value, ORDER)` and `exchange(value, ORDER)`, which
        // stores and gives the old value in one step.
        //
        //     ./weft check 14.3      ./weft hint 14.3
        weft::todo();
        // exercise end
    }

    void unlock() {
        // exercise 14.3 unlock
        // Another part of the task above.
        weft::todo();
        // exercise end
    }

private:
    Atomic held_{false};
};
