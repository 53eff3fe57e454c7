#include <weft/idle_workers.hpp>

#include <algorithm>
#include <utility>

namespace weft {

IdleWorkers::IdleWorkers(Host& host, int count, bool keep_watch)
    : host_(host), keep_watch_(keep_watch), states_(count, State::working), counts_{count} {}

void IdleWorkers::stop_working(int worker) {
    const std::lock_guard guard(mutex_);
    set(worker, State::looking);
}

IdleWorkers::Rest IdleWorkers::lie_down(int worker, bool io_pending) {
    const std::lock_guard guard(mutex_);
    set(worker, io_pending ? State::asleep_on_io : State::asleep);
    const bool all_asleep = count(State::working) + count(State::looking) == 0;
    if (!stopped_ && all_asleep && !host_.all_asleep(count(State::asleep_on_io) > 0)) stop_all();
    if (stopped_) return Rest::stop;

    // exercise 14.6
    if (!keep_watch_ || (watcher_ != nobody && watcher_ != worker)) return Rest::sleep;
    // A watcher stays on while work comes in bursts, or each burst would have to wake one.
    const bool lately = watcher_ == worker && std::exchange(work_since_last_nap_, false);
    watcher_ = count(State::working) > 0 || lately ? worker : nobody;
    return watcher_ == worker ? Rest::nap : Rest::sleep;
    // exercise end
}

void IdleWorkers::get_up(int worker) {
    const std::lock_guard guard(mutex_);
    set(worker, State::looking);
}

void IdleWorkers::start_working(int worker) {
    // exercise 14.7
    const std::lock_guard guard(mutex_);
    set(worker, State::working);
    work_since_last_nap_ = true;
    if (watcher_ == worker) watcher_ = nobody;
    if (keep_watch_ && watcher_ == nobody) wake_a_watcher();
    // exercise end
}

// If all are working there is none to wake, and the first to stop will look for work anyway.
void IdleWorkers::wake_a_watcher() {
    if (watcher_ == nobody) {
        const auto is_idle = [](State state) { return state != State::working; };
        const auto idle = std::find_if(states_.begin(), states_.end(), is_idle);
        if (idle == states_.end()) return;
        watcher_ = static_cast<int>(idle - states_.begin());
    }
    host_.nudge(watcher_);
}

void IdleWorkers::stop_all() {
    stopped_ = true;
    for (std::size_t worker = 0; worker < states_.size(); ++worker) {
        host_.nudge(static_cast<int>(worker));
    }
}

void IdleWorkers::set(int worker, State state) {
    --counts_[static_cast<int>(std::exchange(states_[worker], state))];
    ++counts_[static_cast<int>(state)];
}

}  // namespace weft
