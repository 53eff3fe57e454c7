#include <weft/todo.hpp>

#include <weft/semaphore.hpp>

#include <fmt/format.h>

namespace weft {

void Permit::release() noexcept {
    if (semaphore_ != nullptr) std::exchange(semaphore_, nullptr)->give_back(count_);
}

Semaphore::Acquire Semaphore::acquire(std::size_t count) {
    if (count > total_) {
        throw Misuse(fmt::format("a semaphore of {} permits can never grant {}", total_, count));
    }
    return {*this, count};
}

Permit Semaphore::try_acquire(std::size_t count) {
    const std::lock_guard guard(lock_);
    if (!take(count)) return {};
    return {*this, count};
}

std::size_t Semaphore::available() {
    const std::lock_guard guard(lock_);
    return available_;
}

// With the lock held. A newcomer does not overtake a waiter, even one that wants more than there
// is.
bool Semaphore::take(std::size_t count) {
    // exercise 10.6 take
    // A fair semaphore (build)
    //
    // `available_` counts the free permits. `waiters_` is the `List` of parked `Acquire`s, oldest
    // first, and each wants `count_` permits. Nobody may be served before someone who asked
    // earlier.
    //
    // `take` is for a newcomer. It takes `count` permits and returns true, or takes none and
    // returns false.
    //
    // `grant_and_unlock` is called when things have changed. Serve waiters from the front while
    // there is enough: take one out (`first()`, `pop_front()`), take its permits, and set its
    // `granted_`. Then `guard.unlock()`, and only then `wake()` each. A local `List<Acquire>` can
    // hold them meanwhile.
    //
    //     ./weft check 10.6      ./weft hint 10.6
    weft::todo();
    // exercise end
}

void Semaphore::give_back(std::size_t count) {
    std::unique_lock guard(lock_);
    available_ += count;
    grant_and_unlock(guard);
}

// The waking comes after the unlock, since a task that is woken may go on to destroy the semaphore.
void Semaphore::grant_and_unlock(std::unique_lock<Lock>& guard) {
    // exercise 10.6 grant
    // Another part of the task above.
    weft::todo();
    // exercise end
}

bool Semaphore::Acquire::await_ready() {
    throw_if_cancelled();
    const std::lock_guard guard(semaphore_.lock_);
    return semaphore_.take(count_) && carry_on();
}

bool Semaphore::Acquire::enlist() noexcept {
    const std::lock_guard guard(semaphore_.lock_);
    if (semaphore_.take(count_)) return false;
    semaphore_.waiters_.push_back(*this);
    return true;
}

bool Semaphore::Acquire::abort() noexcept {
    std::unique_lock guard(semaphore_.lock_);
    if (granted_) return false;
    semaphore_.waiters_.remove(*this);
    semaphore_.grant_and_unlock(guard);  // it may have been holding up smaller requests
    return true;
}

Permit Semaphore::Acquire::await_resume() {
    // exercise 10.7
    // The permit that never came back (debug)
    //
    // A downloader allows five at a time, and gives each a time limit. After some hours it is doing
    // four at a time, then three, and in the end none. No task holds a `Permit`. Find where they
    // go.
    //
    // `Wait::await_resume()` throws `Cancelled` if `abort` undid the wait.
    //
    //     ./weft check 10.7      ./weft hint 10.7
    throw_if_cancelled();
    return {semaphore_, count_};
    // exercise end
}

}  // namespace weft
