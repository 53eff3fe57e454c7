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
    loop_->driver().io()->submit(*this);
    return true;
    // exercise end
}

void IoWait::complete() noexcept {
    if (patience != never) loop_->timers().cancel(*this);
    trace(TraceKind::io_done, static_cast<Operation*>(this), static_cast<TraceId>(result));
    // exercise 09.7 complete
    wake();
    // exercise end
}

bool IoWait::abort() noexcept {
    // exercise 09.7 abort
    cancelled_ = true;
    ask_to_stop();
    return false;  // the kernel may be using the buffer, so only the completion may wake the task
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
