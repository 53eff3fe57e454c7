// Coro<T>: a call of an async function that has not run yet. Awaiting it runs it.
#pragma once

#include <weft/todo.hpp>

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
    // The two ways out of a body (build)
    //
    // `co_return x` calls `return_value(x)`. An exception that leaves the body is caught by the
    // compiler's code, which calls `unhandled_exception()` from inside its `catch`. Both must fill
    // the `Outcome` of chapter 03 that `outcome` points to, with `set_value` or `set_error`. `T`
    // may be a type that can only be moved. In `promise_type`, write `this->outcome`, since it is a
    // member of a template's base.
    //
    //     ./weft check 04.6      ./weft hint 04.6
    void return_value(T value) { weft::todo(); }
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
        // Make it lazy (build)
        //
        // `initial_suspend` is called before the first line of the body, while the caller is still
        // inside the call. Write it so that a `Coro` is lazy: it returns `std::suspend_always` or
        // `std::suspend_never`, as in the generator. Before you choose, find where the promise's
        // `outcome` pointer is set. What would a `co_return` do if it ran before that?
        //
        //     ./weft check 04.5      ./weft hint 04.5
        auto initial_suspend() noexcept {
            weft::todo();
            return std::suspend_never{};
        }
        // exercise end
        // exercise 04.6 error
        // Another part of the task above.
        void unhandled_exception() noexcept { weft::todo(); }
        // exercise end
        // exercise 04.8
        // Hand back to the caller (build)
        //
        // The body has ended, and its result is in the caller's `Outcome`. Have `caller` run next,
        // with `transfer_to`; a null handle is fine, and means that nobody does. Then choose the
        // return type: `std::suspend_always` keeps the frame for an owner to destroy, and
        // `std::suspend_never` frees it now. Look at `Coro::start` and `~Awaiter` to see whether a
        // finished frame has an owner.
        //
        //     ./weft check 04.8      ./weft hint 04.8
        auto final_suspend() noexcept {
            weft::todo();
            return std::suspend_never{};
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
            // Hand over to the callee (build)
            //
            // The coroutine that said `co_await` has just paused, and `caller` is its handle.
            // `callee_` is the handle of the coroutine that it awaits, which has not begun. Store
            // `caller` in the callee's promise, in the member of the same name, so that the callee
            // knows who goes on after it. Then have the callee run next: `transfer_to(handle)`
            // names the frame to resume once this function has returned.
            //
            //     ./weft check 04.7      ./weft hint 04.7
            weft::todo();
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
