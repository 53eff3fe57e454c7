#include <weft/thread_future.hpp>

namespace weft {

void ThreadState::wait() {
    // exercise 03.2 wait
    std::unique_lock guard(mutex_);
    finished_.wait(guard, [this] { return done_; });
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
    done_ = true;
    finished_.notify_all();
    // exercise end
    // exercise 03.6 run
    const auto callbacks = std::exchange(callbacks_, {});
    guard.unlock();  // a callback may use this future
    for (const auto& [id, callback] : callbacks) callback();
    // exercise end
}

CallbackId ThreadState::add_callback(std::function<void()> callback) {
    std::unique_lock guard(mutex_);
    const CallbackId id{++callbacks_added_};
    // exercise 03.6 add
    if (done_) {
        guard.unlock();
        callback();
    } else {
        callbacks_.emplace(id, std::move(callback));
    }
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
