// For a call that can only block, such as looking up a host name: it runs on another thread, and
// the loop goes on.
#pragma once

#include <weft/coro.hpp>
#include <weft/remote.hpp>
#include <weft/task_record.hpp>
#include <weft/thread_pool.hpp>

namespace weft {

// The whole process shares it. It has up to 512 threads, so that a call seldom waits for another.
ThreadPool& blocking_pool();

// Waits while a thread of a pool calls a function.
class OffloadedCall : public Wait {
public:
    OffloadedCall(ThreadPool& pool, std::function<void()> call, std::source_location where);

    bool await_ready();
    void await_resume() const;
    [[nodiscard]] std::string name() const override { return "spawn_blocking"; }

private:
    bool enlist() noexcept override;
    bool abort() noexcept override { return claimed_->claim(); }

    ThreadPool& pool_;
    std::function<void()> call_;
    std::shared_ptr<Flag> claimed_;  // by the thread that starts it, or the cancel that comes first
    std::exception_ptr no_thread_;
};

// Gives what `work()` returns or throws. A cancel stops it only if it has not started, so it may
// safely use the caller's variables.
template <class Work, class T = std::invoke_result_t<Work&>>
Coro<T> spawn_blocking(Work work, ThreadPool& pool = blocking_pool(),
                       std::source_location where = std::source_location::current()) {
    Outcome<T> outcome;
    OffloadedCall call(pool, [&] { outcome.set_from(work); }, where);
    co_await call;
    co_return outcome.take();
}

}  // namespace weft
