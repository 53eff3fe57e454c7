#include <weft/driver.hpp>

namespace weft {

void SleepDriver::wait(Duration limit) {
    std::unique_lock guard(mutex_);
    const auto notified = [this] { return notified_; };
    if (limit == never) {
        changed_.wait(guard, notified);
    } else if (limit > Duration::zero()) {
        changed_.wait_for(guard, limit, notified);
    }
    notified_ = false;
}

void SleepDriver::notify() {
    const std::lock_guard guard(mutex_);
    notified_ = true;
    changed_.notify_one();
}

}  // namespace weft
