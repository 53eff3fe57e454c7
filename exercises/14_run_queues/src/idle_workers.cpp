#include <weft/todo.hpp>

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
    // Nap or sleep (build)
    //
    // `worker` has found nothing to do. Return `Rest::nap` if it is to be the watcher, else
    // `Rest::sleep`, and keep `watcher_` (a worker, or `nobody`) up to date. With `keep_watch_`
    // off, or another watcher on duty, it sleeps. Otherwise it watches if `count(State::working)`
    // is above 0. One who is the watcher already also stays on for one more nap if
    // `work_since_last_nap_` is set, and clears that.
    //
    //     ./weft check 14.6      ./weft hint 14.6
    weft::todo();
    // exercise end
}

void IdleWorkers::get_up(int worker) {
    const std::lock_guard guard(mutex_);
    set(worker, State::looking);
}

void IdleWorkers::start_working(int worker) {
    // exercise 14.7
    // The watcher leaves its post (debug)
    //
    // With three workers, tasks sometimes wait in the queue while one worker sleeps soundly. The
    // fault is in this function, which a worker calls when it has found a job. The rule at the top
    // of idle_workers.hpp must hold when it returns. `wake_a_watcher()` nudges the watcher, and
    // first appoints one if `watcher_` is `nobody`.
    //
    //     ./weft check 14.7      ./weft hint 14.7
    const std::lock_guard guard(mutex_);
    set(worker, State::working);
    work_since_last_nap_ = true;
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
