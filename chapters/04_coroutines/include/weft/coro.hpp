// Coro<T>: a call of an async function that has not run yet. Awaiting it runs it.
#pragma once

#include <coroutine>
#include <source_location>

#include <weft/errors.hpp>
#include <weft/outcome.hpp>
#include <weft/pool.hpp>
#include <weft/trampoline.hpp>

namespace weft {

// A promise may have return_value or return_void but not both, so that hook is in a base class.
template <class T>
struct Returns {
    // exercise 04.6 value
    void return_value(T value) { outcome->set_value(std::move(value)); }
    // exercise end
    Outcome<T>* outcome = nullptr;
};

template <>
struct Returns<void> {
    void return_void() { outcome->set_value(); }
    Outcome<void>* outcome = nullptr;
};

template <class T = void>
class [[nodiscard("a coroutine does nothing until it is awaited or spawned")]] Coro {
public:
    using Result = T;
    struct promise_type;
    using Handle = std::coroutine_handle<promise_type>;

    // It knows two things: where the result goes, and who goes on afterwards.
    struct promise_type : Returns<T>, Pooled {
        Coro get_return_object(std::source_location function = std::source_location::current()) {
            return Coro(Handle::from_promise(*this), function);
        }
        // exercise 04.5
        std::suspend_always initial_suspend() noexcept { return {}; }
        // exercise end
        // exercise 04.6 error
        void unhandled_exception() noexcept { this->outcome->set_error(std::current_exception()); }
        // exercise end
        // exercise 04.8
        // The result is already outside the frame, so the frame can run off its end and be freed.
        std::suspend_never final_suspend() noexcept {
            transfer_to(caller);
            return {};
        }
        // exercise end

        std::coroutine_handle<> caller;
    };

    // What `co_await coro` works on. It lives in the caller's frame.
    class Awaiter {
    public:
        explicit Awaiter(Coro& coro) : callee_(coro.start(outcome_)) {}
        Awaiter(const Awaiter&) = delete;
        ~Awaiter() {
            if (outcome_.empty()) callee_.destroy();  // the caller is destroyed as it waits
        }

        bool await_ready() noexcept { return false; }
        void await_suspend(std::coroutine_handle<> caller) noexcept {
            // exercise 04.7
            callee_.promise().caller = caller;
            transfer_to(callee_);
            // exercise end
        }
        T await_resume() { return outcome_.take(); }

    private:
        Outcome<T> outcome_;
        Handle callee_;
    };

    Coro(Handle frame, std::source_location function) : frame_(frame), function_(function) {}
    Coro(Coro&& other) noexcept
        : frame_(std::exchange(other.frame_, {})), function_(other.function_) {}
    Coro& operator=(Coro other) noexcept {
        std::swap(frame_, other.frame_);
        function_ = other.function_;
        return *this;
    }
    ~Coro() {
        if (frame_) frame_.destroy();
    }

    Awaiter operator co_await() { return Awaiter(*this); }

    // Gives up the frame, to a caller who will resume it. Its result will go to `outcome`.
    Handle start(Outcome<T>& outcome) {
        check_unused();
        frame_.promise().outcome = &outcome;
        return std::exchange(frame_, {});
    }

    void check_unused() const {
        if (!frame_) throw_misuse("this coroutine was already awaited, spawned or moved from");
    }

    // The async function that was called, for reports and timelines.
    [[nodiscard]] std::source_location function() const { return function_; }

private:
    Handle frame_;
    std::source_location function_;
};

// Runs a coroutine that never has to wait, and returns its result.
template <class T>
T run_to_end(Coro<T> coro) {
    Outcome<T> outcome;
    const std::coroutine_handle<> frame = coro.start(outcome);
    run_frames(frame);
    if (outcome.empty()) {
        frame.destroy();
        throw Misuse("the coroutine suspended, and nothing is here to resume it: use weft::run");
    }
    return outcome.take();
}

}  // namespace weft
