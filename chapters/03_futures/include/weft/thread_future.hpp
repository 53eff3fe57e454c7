// A result that one thread will make and others wait for. The promise is the writing end and the
// future the reading end. Waiting blocks the thread, as in Python's concurrent.futures.
#pragma once

#include <condition_variable>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>

#include <weft/errors.hpp>
#include <weft/outcome.hpp>

namespace weft {

enum class CallbackId : std::uint64_t {};

// What the two ends share, apart from the result.
class ThreadState {
public:
    void wait();
    bool done();
    bool cancelled();

    // A cancel and the work race for the right to finish the future. True for whichever is first.
    bool claim_for_work();
    bool claim_for_cancel();
    // The result has been stored: wakes the waiters, then runs the callbacks on this thread.
    void finish() noexcept;

    CallbackId add_callback(std::function<void()> callback);
    bool remove_callback(CallbackId id);

private:
    enum class Claim : std::uint8_t { none, work, cancel };

    std::mutex mutex_;  // guards all that follows
    std::condition_variable finished_;
    Claim claim_ = Claim::none;
    bool done_ = false;
    std::map<CallbackId, std::function<void()>> callbacks_;
    std::uint64_t callbacks_added_ = 0;
};

template <class T>
struct ThreadResult : ThreadState {
    Outcome<T> outcome;  // written before finish, and read only after it
};

// Copies of a future refer to the same result.
template <class T = void>
class ThreadFuture {
public:
    explicit ThreadFuture(std::shared_ptr<ThreadResult<T>> state) : state_(std::move(state)) {}

    void wait() const { state_->wait(); }
    // Blocks until it is done; then gives the value, or throws the work's exception.
    Value<T>& result() const {
        wait();
        return state_->outcome.get();
    }
    [[nodiscard]] bool done() const { return state_->done(); }
    [[nodiscard]] bool cancelled() const { return state_->cancelled(); }

    // Succeeds only if the work has not started: nothing can stop a thread from outside.
    bool cancel() const {
        if (!state_->claim_for_cancel()) return false;
        state_->outcome.set_error(std::make_exception_ptr(Cancelled{}));
        state_->finish();
        return true;
    }

    // `callback(future)` runs on the thread that finishes the future, or here and now if it is
    // done already. It must not throw.
    CallbackId add_done_callback(std::function<void(const ThreadFuture&)> callback) const {
        return state_->add_callback([self = *this, call = std::move(callback)] { call(self); });
    }
    bool remove_done_callback(CallbackId id) const { return state_->remove_callback(id); }

private:
    std::shared_ptr<ThreadResult<T>> state_;
};

template <class T = void>
class ThreadPromise {
public:
    ThreadPromise() = default;
    ThreadPromise(ThreadPromise&&) noexcept = default;
    // Without this, a waiter would wait for ever on a promise that nobody holds.
    ~ThreadPromise() {
        if (state_ && !set_) set_error(std::make_exception_ptr(BrokenPromise{}));
    }

    [[nodiscard]] ThreadFuture<T> future() const { return ThreadFuture<T>(state_); }

    // Call it before doing the work. False means that the future was cancelled: skip the work.
    [[nodiscard]] bool start() { return state_->claim_for_work(); }

    void set(Outcome<T> outcome) {
        if (std::exchange(set_, true)) throw Misuse("a promise was set twice");
        if (!start()) return;
        const auto state = state_;  // a waiter may drop this promise before finish has returned
        state->outcome = std::move(outcome);
        state->finish();
    }
    void set_value(Value<T> value = {}) {
        Outcome<T> outcome;
        outcome.set_value(std::move(value));
        set(std::move(outcome));
    }
    void set_error(std::exception_ptr error) {
        Outcome<T> outcome;
        outcome.set_error(std::move(error));
        set(std::move(outcome));
    }

private:
    std::shared_ptr<ThreadResult<T>> state_ = std::make_shared<ThreadResult<T>>();
    bool set_ = false;
};

}  // namespace weft
