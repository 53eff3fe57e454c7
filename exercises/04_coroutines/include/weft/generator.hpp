// A function that hands out values one at a time with co_yield, and pauses in between.
#pragma once

#include <weft/todo.hpp>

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
        // The hook for co_yield (build)
        //
        // The compiler turns `co_yield x` into a call of this hook. Keep the value in `yielded`,
        // where `next()` will look for it; `T` may be a type that can only be moved. The hook's
        // return type says what happens then: `std::suspend_always` pauses the body, and
        // `std::suspend_never` lets it run on. Replace `auto` with the right one, and `return {};`.
        //
        //     ./weft check 04.2      ./weft hint 04.2
        auto yield_value(T value) {
            weft::todo();
            return std::suspend_never{};
        }
        // exercise end
        void return_void() noexcept {}
        void unhandled_exception() noexcept { error = std::current_exception(); }
        // exercise 04.4 final
        // Who frees the frame? (build)
        //
        // `final_suspend` is called when the body has ended. If it returns `std::suspend_never`,
        // the frame frees itself there and then. If it returns `std::suspend_always`, the frame
        // stays until someone calls `destroy()` on its handle. Choose, bearing in mind what
        // `next()` does after its `resume()`. Then write the destructor to match, so that every
        // frame is freed once. `frame_` is null after a move.
        //
        //     ./weft check 04.4      ./weft hint 04.4
        auto final_suspend() noexcept {
            weft::todo();
            return std::suspend_never{};
        }
        // exercise end
        // next() expects a value at each pause, so the body may not co_await.
        void await_transform() = delete;

        std::optional<T> yielded;
        std::exception_ptr error;
    };

    Generator(Generator&& other) noexcept : frame_(std::exchange(other.frame_, {})) {}
    ~Generator() {
        // exercise 04.4 destroy
        // Another part of the task above.
        weft::todo();
        // exercise end
    }

    // Runs the body to its next co_yield. Gives nothing once the body has ended.
    std::optional<T> next() {
        // exercise 04.3
        // Resume a frame (build)
        //
        // `frame_.resume()` runs the body until it pauses or ends. `frame_.promise()` is its
        // promise: rethrow its `error`, if there is one, with `std::rethrow_exception`; else move
        // out what is in `yielded`, and leave that empty. Return `std::nullopt` without resuming if
        // `frame_` is null, as it is after a move, or if `frame_.done()`: to resume a body that has
        // ended is undefined behaviour.
        //
        //     ./weft check 04.3      ./weft hint 04.3
        weft::todo();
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
