#include <weft/todo.hpp>

#include <weft/spawn_blocking.hpp>

namespace weft {

ThreadPool& blocking_pool() {
    static ThreadPool pool(512);
    return pool;
}

OffloadedCall::OffloadedCall(ThreadPool& pool, std::function<void()> call,
                             std::source_location where)
    : Wait(where), pool_(pool), call_(std::move(call)), claimed_(std::make_shared<Flag>()) {}

bool OffloadedCall::await_ready() {
    throw_if_cancelled();
    return false;
}

bool OffloadedCall::enlist() noexcept {
    // The Remote tells the runtime that it is not stuck, only waiting for another thread.
    const Remote remote(this_loop->runtime());
    try {
        // exercise 11.4
        // Send a call to another thread (build)
        //
        // Hand `pool_.submit(...)` a lambda that runs `call_()` and then calls `wake()`. Two things
        // need care.
        //
        // The runtime must know that a wake is on its way, for as long as the job exists. A copy of
        // `remote` tells it.
        //
        // The task may be cancelled while the job is still in the pool's queue. `abort` then claims
        // the flag that `claimed_` points to, and the task unwinds, which destroys `this`. So the
        // job must win that flag first, with `claim()`, and do nothing if it loses.
        //
        //     ./weft check 11.4      ./weft hint 11.4
        weft::todo();
        // exercise end
    } catch (...) {
        no_thread_ = std::current_exception();
    }
    return !no_thread_;
}

void OffloadedCall::await_resume() const {
    Wait::await_resume();
    if (no_thread_) std::rethrow_exception(no_thread_);
}

}  // namespace weft
