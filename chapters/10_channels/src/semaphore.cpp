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
    if (!waiters_.empty() || available_ < count) return false;
    available_ -= count;
    return true;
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
    List<Acquire> granted;
    while (!waiters_.empty() && waiters_.first()->count_ <= available_) {
        Acquire& waiter = *waiters_.pop_front();
        available_ -= waiter.count_;
        waiter.granted_ = true;
        granted.push_back(waiter);
    }
    guard.unlock();
    while (Acquire* waiter = granted.pop_front()) waiter->wake();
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
    Wait::await_resume();
    return {semaphore_, count_};
    // exercise end
}

}  // namespace weft
