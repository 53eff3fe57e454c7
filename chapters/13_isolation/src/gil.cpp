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
    while (serving_ != ticket) {
        const std::uint64_t holder = serving_;
        const auto has_changed_hands = [&] { return serving_ != holder; };
        if (!changed_.wait_for(guard, interval_, has_changed_hands)) requests_.add(1);
    }
    // exercise end
}

void Gil::unlock() {
    const std::lock_guard guard(mutex_);
    if (serving_ == next_ticket_)
        throw Misuse("the interpreter lock was let go, but nobody held it");
    // exercise 13.3 unlock
    ++serving_;
    requests_.add(-requests_.value());  // they were meant for this holder, not the next
    changed_.notify_all();
    // exercise end
}

void Gil::checkpoint() {
    // exercise 13.3 checkpoint
    if (!asked()) return;
    unlock();
    lock();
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
