#include <weft/todo.hpp>

#include <weft/task_record.hpp>

#include <weft/supervisor.hpp>
#include <weft/trampoline.hpp>
#include <weft/watchdog.hpp>

namespace weft {

void TaskRecord::run() noexcept {
    // exercise 06.1 run
    // Run a task until it waits (build)
    //
    // A task is a job. When the loop runs it, it resumes its frames until they stop, and then has
    // to find out why they stopped. The thread-local `running` carries the answer. There are two
    // holes.
    //
    // `note`, in wait.hpp: the frame is suspending on this wait. Store the wait in `running.wait`
    // and the frame in `running.frame`, and do nothing else.
    //
    // `run`, in task_record.cpp: start `running` afresh, with `.task = this` and `.budget =
    // Running::full_budget`. Call `resume()`, which returns once the frames have stopped. Set
    // `running.task` back to null. If a note was left, call `park()`; if not, the task is over:
    // call `end()`.
    //
    //     ./weft check 06.1      ./weft hint 06.1
    weft::todo();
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
    // Await a task (build)
    //
    // One task waits for another by listening to its future. Write both ends.
    //
    // `wait`, in future.hpp: a `Join` is a `Wait` and a `Listener`. In `enlist`, add it to
    // `future_` with `add_listener(listener)`, which returns false if the future is done already.
    // In `abort`, undo that with `remove_listener(listener)`, which returns false if it is too
    // late. In `on_done`, `wake()` the task.
    //
    // `end`, in task_record.cpp: the task is over. `finish(ending, [] {})` marks its future as done
    // and tells the listeners; the empty lambda says that the result is already stored.
    // `drop_owner()` gives up the running task's share of the record, and frees the record if no
    // handle is left.
    //
    //     ./weft check 06.5      ./weft hint 06.5
    weft::todo();
    // exercise end
}

}  // namespace weft
