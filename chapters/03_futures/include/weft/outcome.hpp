// How a piece of work ended: not yet, with a value, or with an exception.
#pragma once

#include <exception>
#include <type_traits>
#include <utility>
#include <variant>

namespace weft {

// What work that returns void leaves behind, so that one template serves every T.
struct Nothing {
    friend bool operator==(Nothing, Nothing) = default;
};
template <class T>
using Value = std::conditional_t<std::is_void_v<T>, Nothing, T>;

template <class T>
class Outcome {
public:
    template <class... Arguments>
    void set_value(Arguments&&... arguments) {
        state_.template emplace<1>(std::forward<Arguments>(arguments)...);
    }
    void set_error(std::exception_ptr error) { state_.template emplace<2>(std::move(error)); }

    // Calls `work`, and keeps what it returns or throws.
    template <class Work>
    void set_from(Work& work) noexcept {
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
    }

    [[nodiscard]] bool empty() const { return state_.index() == 0; }
    [[nodiscard]] bool has_value() const { return state_.index() == 1; }
    // The exception, or null.
    [[nodiscard]] std::exception_ptr error() const {
        return state_.index() == 2 ? std::get<2>(state_) : nullptr;
    }

    // Each gives the value or throws the exception; take moves the value out.
    Value<T>& get() {
        if (state_.index() == 2) std::rethrow_exception(error());
        return std::get<1>(state_);
    }
    T take() { return static_cast<T>(std::move(get())); }

private:
    std::variant<std::monostate, Value<T>, std::exception_ptr> state_;
};

}  // namespace weft
