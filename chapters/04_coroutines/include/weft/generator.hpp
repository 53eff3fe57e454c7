// A function that hands out values one at a time with co_yield, and pauses in between.
#pragma once

#include <coroutine>
#include <exception>
#include <iterator>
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
        // exercise 04.2
        std::suspend_always yield_value(T value) {
            yielded.emplace(std::move(value));
            return {};
        }
        // exercise end
        void return_void() noexcept {}
        void unhandled_exception() noexcept { error = std::current_exception(); }
        // exercise 04.4 final
        // The frame stays, so that next() can still ask it how it ended.
        std::suspend_always final_suspend() noexcept { return {}; }
        // exercise end
        // next() expects a value at each pause, so the body may not co_await.
        void await_transform() = delete;

        std::optional<T> yielded;
        std::exception_ptr error;
    };

    Generator(Generator&& other) noexcept : frame_(std::exchange(other.frame_, {})) {}
    ~Generator() {
        // exercise 04.4 destroy
        if (frame_) frame_.destroy();
        // exercise end
    }

    // Runs the body to its next co_yield. Gives nothing once the body has ended.
    std::optional<T> next() {
        // exercise 04.3
        if (!frame_ || frame_.done()) return std::nullopt;
        frame_.resume();
        promise_type& promise = frame_.promise();
        if (promise.error) std::rethrow_exception(promise.error);
        return std::exchange(promise.yielded, std::nullopt);
        // exercise end
    }

    // Enough of an iterator for `for (auto value : generator)`.
    struct Iterator {
        T& operator*() { return *value; }
        void operator++() { value = generator->next(); }
        bool operator==(std::default_sentinel_t) const { return !value; }

        Generator* generator;
        std::optional<T> value;
    };
    Iterator begin() { return {this, next()}; }
    std::default_sentinel_t end() { return {}; }

private:
    explicit Generator(Handle frame) : frame_(frame) {}

    Handle frame_;
};

}  // namespace weft
