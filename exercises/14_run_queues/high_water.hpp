// Records the largest value that any thread has seen, such as the longest that a queue has been.
#pragma once

#include <atomic>

// `Atomic` is std::atomic<int>. The tests also pass a stand-in, to act between two of your steps.
template <class Atomic>
void raise_to(Atomic& highest, int value) {
    // exercise 14.1
    // A record that goes down (debug)
    //
    // `raise_to` should leave `highest` at the largest value that any thread has given it. Each of
    // its steps is atomic, so there is no data race, and yet the record sometimes goes down. Mend
    // it without a lock. `highest.compare_exchange_weak(seen, value)` stores `value` and gives true
    // if `highest` still equals `seen`. Otherwise it gives false, and sets `seen` to what is there
    // now.
    //
    //     ./weft check 14.1      ./weft hint 14.1
    if (highest.load() < value) highest.store(value);
    // exercise end
}
