// A function that hands out values one at a time with co_yield, and pauses in between.
#pragma once

#include <coroutine>
#include <exception>
#include <optional>
#include <utility>

namespace weft {

template <class T>
class [[nodiscard]] Generator {
public:
    struct promise_type;
    using Handle = std::coroutine_handle<promise_type>;

    // The compiler keeps one of these in the frame, and calls its hooks.
    struct promise_type {
        Generator get_return_object() { return Generator(Handle::from_promise(*this)); }
        std::suspend_always initial_suspend() noexcept { return {}; }
        std::suspend_always yield_value(T value) {
            yielded.emplace(std::move(value));
            return {};
        }
        void return_void() noexcept {}
        void unhandled_exception() noexcept { error = std::current_exception(); }
        // The frame stays, so that next() can still ask it how it ended.
        std::suspend_always final_suspend() noexcept { return {}; }

        std::optional<T> yielded;
        std::exception_ptr error;
    };

    Generator(Generator&& other) noexcept : frame_(std::exchange(other.frame_, {})) {}
    ~Generator() {
        if (frame_) frame_.destroy();
    }

    // Runs the body to its next co_yield. Gives nothing once the body has ended.
    std::optional<T> next() {
        if (!frame_ || frame_.done()) return std::nullopt;
        frame_.resume();
        promise_type& promise = frame_.promise();
        if (promise.error) std::rethrow_exception(promise.error);
        return std::exchange(promise.yielded, std::nullopt);
    }

private:
    explicit Generator(Handle frame) : frame_(frame) {}

    Handle frame_;
};

}  // namespace weft
