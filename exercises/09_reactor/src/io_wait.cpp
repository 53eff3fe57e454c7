#include <weft/todo.hpp>

#include <weft/io_wait.hpp>

#include <cerrno>

namespace weft {

bool IoWait::await_ready() {
    throw_if_cancelled();
    return IoDriver::current().attempt(*this) && carry_on();
}

bool IoWait::enlist() noexcept {
    loop_ = this_loop;
    if (tracing()) {
        send_to_trace(TraceKind::io_submit, static_cast<Operation*>(this), trace_id(task()),
                      kind_name(), where());
    }
    if (patience != never) loop_->set_timer(*this, patience);
    // exercise 09.7 submit
    // Park a task on I/O (build)
    //
    // `IoWait` is both a `Wait` and an `Operation`. Join the two.
    //
    // In `enlist`, give the operation to the driver, with `loop_->driver().io()->submit(*this)`,
    // and say whether the task must wait. The driver calls `complete` once, when the operation is
    // over: let the task go on.
    //
    // `abort` is called when the task is cancelled. Set `cancelled_`, for `await_resume` to read,
    // and call `ask_to_stop()`, which asks the driver to end the operation early. Then return true
    // if the task may unwind now, or false if a wake is still to come.
    //
    //     ./weft check 09.7      ./weft hint 09.7
    weft::todo();
    // exercise end
}

void IoWait::complete() noexcept {
    if (patience != never) loop_->timers().cancel(*this);
    trace(TraceKind::io_done, static_cast<Operation*>(this), static_cast<TraceId>(result));
    // exercise 09.7 complete
    // Another part of the task above.
    weft::todo();
    // exercise end
}

bool IoWait::abort() noexcept {
    // exercise 09.7 abort
    // Another part of the task above.
    weft::todo();
    // exercise end
}

void IoWait::expire() noexcept {
    timed_out_ = true;
    ask_to_stop();
}

void IoWait::ask_to_stop() {
    loop_->driver().io()->cancel(*this);
    loop_->mailbox().nudge();
}

long IoWait::await_resume() const {
    const bool stopped = result == -ECANCELED || result == -EINTR;
    if (stopped && cancelled_) throw_cancelled();
    return stopped && timed_out_ ? -ETIMEDOUT : result;
}

}  // namespace weft
