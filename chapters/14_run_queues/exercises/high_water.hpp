// Records the largest value that any thread has seen, such as the longest that a queue has been.
#pragma once

#include <atomic>

// `Atomic` is std::atomic<int>. The tests also pass a stand-in, to act between two of your steps.
template <class Atomic>
void raise_to(Atomic& highest, int value) {
    // exercise 14.1
    int seen = highest.load();
    while (seen < value) {
        if (highest.compare_exchange_weak(seen, value)) return;
    }
    // exercise end
}
