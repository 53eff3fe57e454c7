// How a piece of work ended: not yet, with a value, or with an exception.
#pragma once

#include <cstdint>
#include <exception>
#include <memory>
#include <type_traits>
#include <utility>

#include <weft/errors.hpp>

namespace weft {

// What work that returns void leaves behind, so that one template serves every T.
struct Nothing {
    friend bool operator==(Nothing, Nothing) = default;
};
template <class T>
using Value = std::conditional_t<std::is_void_v<T>, Nothing, T>;

// A std::variant would do, but every coroutine call pays for this, and a plain union costs less.
template <class T>
class Outcome {
public:
    Outcome() {}
    Outcome(Outcome&& other) noexcept { *this = std::move(other); }
    Outcome& operator=(Outcome&& other) noexcept {
        clear();
        if (other.has_value()) set_value(std::move(other.value_));
        if (other.holds_ == Holds::error) set_error(other.error_);
        return *this;
    }
    ~Outcome() { clear(); }

    template <class... Arguments>
    void set_value(Arguments&&... arguments) {
        clear();
        std::construct_at(&value_, std::forward<Arguments>(arguments)...);
        holds_ = Holds::value;
    }
    void set_error(std::exception_ptr error) {
        clear();
        std::construct_at(&error_, std::move(error));
        holds_ = Holds::error;
    }

    // Calls `work`, and keeps what it returns or throws.
    template <class Work>
    void set_from(Work& work) noexcept {
        // exercise 03.1
        try {
            if constexpr (std::is_void_v<T>) {
                work();
                set_value();
            } else {
                set_value(work());
            }
        } catch (...) {
            set_error(std::current_exception());
        }
        // exercise end
    }

    [[nodiscard]] bool empty() const { return holds_ == Holds::nothing; }
    [[nodiscard]] bool has_value() const { return holds_ == Holds::value; }
    // The exception, or null.
    [[nodiscard]] std::exception_ptr error() const {
        return holds_ == Holds::error ? error_ : nullptr;
    }

    // Each gives the value or throws the exception; take moves the value out. It must not be empty.
    Value<T>& get() {
        if (!has_value()) rethrow();
        return value_;
    }
    T take() { return static_cast<T>(std::move(get())); }

private:
    enum class Holds : std::uint8_t { nothing, value, error };

    void clear() {
        if (holds_ == Holds::value) std::destroy_at(&value_);
        if (holds_ == Holds::error) std::destroy_at(&error_);
        holds_ = Holds::nothing;
    }
    [[noreturn]] void rethrow() const {
        if (empty()) throw_misuse("a result was read before the work had stored one");
        std::rethrow_exception(error_);
    }

    union {
        Value<T> value_;
        std::exception_ptr error_;
    };
    Holds holds_ = Holds::nothing;
};

}  // namespace weft
