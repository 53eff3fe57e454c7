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
        pool_.submit([this, remote, claimed = claimed_] {
            if (!claimed->claim()) return;  // it was aborted, and `this` may be gone
            call_();
            wake();
        });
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
