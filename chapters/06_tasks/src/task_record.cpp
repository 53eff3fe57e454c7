#include <weft/task_record.hpp>

#include <weft/supervisor.hpp>
#include <weft/trampoline.hpp>
#include <weft/watchdog.hpp>

namespace weft {

void TaskRecord::run() noexcept {
    // exercise 06.1 run
    running = {.task = this, .budget = Running::full_budget};
    resume();
    running.task = nullptr;
    if (running.wait != nullptr) {
        park();
    } else {
        end();
    }
    // exercise end
}

void TaskRecord::resume() {
    prefetch<4>(frame_.address());  // for speed alone (chapter 15)
    if (phase_ == Phase::parked) unpark();
    notice_wind_down();
    if (phase_ == Phase::fresh) {
        if (must_stop()) {  // cancelled before it began, so there is nothing to unwind
            frame_.destroy();
            return set_error(std::make_exception_ptr(Cancelled{}));
        }
        phase_ = Phase::started;
    }
    if (watchdog != nullptr) return watchdog->resume(*this, frame_);
    run_frames(frame_);
}

void TaskRecord::park() noexcept {
    Wait& wait = *std::exchange(running.wait, nullptr);
    frame_ = running.frame;
    phase_ = Phase::started;
    wait.task_ = this;
    if (tracing()) [[unlikely]] {
        send_to_trace(TraceKind::park, this, trace_id(wait.awaited_task()), wait.name(),
                      wait.where());
    }
    if (wait.satisfied_ || !enlist(wait)) wait.wake();
}

// Returns false if the task need not, or must not, wait after all.
bool TaskRecord::enlist(Wait& wait) {
    if (entry_ == nullptr) join_list();
    const std::lock_guard guard(park_lock_);
    phase_ = Phase::parked;  // first, since another worker may pick it up as soon as it is woken
    if (!wait.enlist()) return false;
    if (must_stop() && wait.abort()) {  // chapter 07
        wait.aborted_ = true;
        return false;
    }
    entry_->wait = &wait;
    return true;
}

void TaskRecord::unpark() {
    const std::lock_guard guard(park_lock_);
    phase_ = Phase::started;
    entry_->wait = nullptr;
}

void TaskRecord::end() {
    Ending ending = Ending::value;
    if (!has_value()) {
        if (!error()) fatal(name() + " suspended on an awaiter that is not a weft::Wait");
        ending = ending_for(error());
    }
    if (tracing()) [[unlikely]] {
        const char* how = ending == Ending::error ? "failed" : "cancelled";
        send_to_trace(TraceKind::finish, this, 0, ending == Ending::value ? "ok" : how);
    }
    if (entry_ != nullptr) leave_list();
    // exercise 06.5 end
    running.ending = true;
    finish(ending, [] {});  // the frame has stored its result already
    running.ending = false;
    drop_owner();
    // exercise end
}

}  // namespace weft
