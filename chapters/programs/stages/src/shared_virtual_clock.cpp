#include <weft/shared_virtual_clock.hpp>

#include <algorithm>

#include <weft/driver.hpp>

namespace weft {

Time SharedVirtualClock::now() {
    const std::lock_guard guard(mutex_);
    return now_;
}

void SharedVirtualClock::block_until(Time deadline) {
    while (now() < deadline) wait(&deadline, deadline);
}

// Outside work cannot be hurried, so while there is some, time goes in slices at the real speed.
void SharedVirtualClock::idle_until(Time deadline, Driver& driver, bool outside_work) {
    if (outside_work) {
        const Time start = now();
        const Duration slice =
            std::clamp<Duration>(deadline - start, Duration::zero(), std::chrono::milliseconds{1});
        RealClock stopwatch;
        driver.wait(slice);
        if (stopwatch.now() < slice) return;
        deadline = start + slice;
    }
    wait(&driver, deadline);
}

void SharedVirtualClock::interrupt(Driver& driver) {
    driver.notify();
    wake(&driver);
}

void SharedVirtualClock::wait(const void* key, Time deadline) {
    std::unique_lock guard(mutex_);
    if (woken_early_.erase(key) > 0 || deadline <= now_) return;
    waiting_[key] = deadline;
    --running_;
    advance_if_all_wait();
    changed_.wait(guard, [&] { return !waiting_.contains(key); });
}

// The waker counts the thread as running, so that time cannot jump before it really does run.
void SharedVirtualClock::wake(const void* key) {
    const std::lock_guard guard(mutex_);
    if (waiting_.erase(key) == 0) {
        woken_early_.insert(key);
        return;
    }
    ++running_;
    changed_.notify_all();
}

void SharedVirtualClock::advance_if_all_wait() {
    if (running_ > 0) return;
    Time earliest = never;
    for (const auto& [key, deadline] : waiting_) earliest = std::min(earliest, deadline);
    if (earliest == never) return;
    now_ = earliest;
    running_ += static_cast<int>(
        std::erase_if(waiting_, [this](const auto& waiter) { return waiter.second <= now_; }));
    changed_.notify_all();
}

}  // namespace weft
