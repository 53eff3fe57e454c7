#include <weft/todo.hpp>

#include <weft/thread_future.hpp>

namespace weft {

void ThreadState::wait() {
    // exercise 03.2 wait
    // Wait, and wake the waiters (build)
    //
    // Two pieces. In `wait`: lock `mutex_`, and sleep on the condition variable `finished_` until
    // `done_` is true. In `finish`, where the mutex is already held: record that the future is
    // done, and wake those who wait. Any number of threads may wait, and some may come only after
    // the finish.
    //
    //     ./weft check 03.2      ./weft hint 03.2
    weft::todo();
    // exercise end
}

bool ThreadState::done() {
    const std::lock_guard guard(mutex_);
    return done_;
}

bool ThreadState::cancelled() {
    const std::lock_guard guard(mutex_);
    return done_ && claim_ == Claim::cancel;
}

bool ThreadState::claim_for_work() {
    const std::lock_guard guard(mutex_);
    if (claim_ == Claim::none) claim_ = Claim::work;
    return claim_ == Claim::work;
}

bool ThreadState::claim_for_cancel() {
    const std::lock_guard guard(mutex_);
    if (claim_ != Claim::none) return false;
    claim_ = Claim::cancel;
    return true;
}

void ThreadState::finish() noexcept {
    std::unique_lock guard(mutex_);
    // exercise 03.2 wake
    // Another part of the task above.
    weft::todo();
    // exercise end
    // exercise 03.6 run
    // Call back when done (build)
    //
    // Two pieces; in both, `guard` holds the mutex. In `add_callback`: if the future is `done_`,
    // call `callback` now; else keep it in the map `callbacks_` under `id`. In `finish`: call every
    // callback in the map, in order, and leave the map empty. A callback may use this same future,
    // so none may run while the mutex is held: `guard.unlock()` frees it.
    //
    //     ./weft check 03.6      ./weft hint 03.6
    weft::todo();
    // exercise end
}

CallbackId ThreadState::add_callback(std::function<void()> callback) {
    std::unique_lock guard(mutex_);
    const CallbackId id{++callbacks_added_};
    // exercise 03.6 add
    // Another part of the task above.
    weft::todo();
    // exercise end
    return id;
}

bool ThreadState::remove_callback(CallbackId id) {
    std::unique_lock guard(mutex_);
    const auto removed = callbacks_.extract(id);
    guard.unlock();  // the callback's destructor may use this future
    return !removed.empty();
}

}  // namespace weft
