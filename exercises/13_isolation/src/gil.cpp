#include <weft/todo.hpp>

#include <weft/gil.hpp>

#include <weft/errors.hpp>
#include <weft/thread_trace.hpp>

namespace weft {

void Gil::lock() {
    std::unique_lock guard(mutex_);
    const std::uint64_t ticket = next_ticket_++;
    if (serving_ == ticket) return;
    const BlockingCall call("the lock");  // for timelines
    wait_for_turn(guard, ticket);
}

void Gil::wait_for_turn(std::unique_lock<std::mutex>& guard, std::uint64_t ticket) {
    // exercise 13.2
    // Wait, then ask (build)
    //
    // Return when `serving_` has reached `ticket`. `guard` holds the mutex, and `changed_` is
    // notified each time `serving_` goes up. Whenever one holder has kept the lock for a whole
    // `interval_` of your wait, ask it to let go, with `requests_.add(1)`, and go on waiting.
    //
    // `changed_.wait_for(guard, time, condition)` waits until the condition is true, and returns
    // false if the time ran out first.
    //
    //     ./weft check 13.2      ./weft hint 13.2
    weft::todo();
    // exercise end
}

void Gil::unlock() {
    const std::lock_guard guard(mutex_);
    if (serving_ == next_ticket_)
        throw Misuse("the interpreter lock was let go, but nobody held it");
    // exercise 13.3 unlock
    // Let go when asked (build)
    //
    // Write the holder's side, in two places. In `unlock`, with the mutex held: serve the next
    // ticket (`serving_`), bring `requests_` back to zero (a Count has `value()` and
    // `add(change)`), and wake the waiters through `changed_`. In `checkpoint`: if a waiter has
    // `asked()`, give it its turn, and return holding the lock again.
    //
    //     ./weft check 13.3      ./weft hint 13.3
    weft::todo();
    // exercise end
}

void Gil::checkpoint() {
    // exercise 13.3 checkpoint
    // Another part of the task above.
    weft::todo();
    // exercise end
}

std::uint64_t Gil::in_line() {
    const std::lock_guard guard(mutex_);
    return next_ticket_ - serving_;
}

std::uint64_t Gil::releases() {
    const std::lock_guard guard(mutex_);
    return serving_;
}

}  // namespace weft
