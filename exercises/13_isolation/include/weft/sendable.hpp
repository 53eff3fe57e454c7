// Which types may pass from one actor to another: those that leave the sender no way to reach what
// the receiver can change. A type is refused unless a rule here lets it through.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <variant>
#include <vector>

namespace weft {

// From the weakest to the strongest. What can be copied can also be moved.
enum class Passage : std::uint8_t { refused, moved, copied };

template <class T>
inline constexpr Passage passage =
    std::is_arithmetic_v<T> || std::is_enum_v<T> || std::is_void_v<T> ? Passage::copied
                                                                      : Passage::refused;

// A whole passes only as well as its weakest part.
template <class... Parts>
inline constexpr Passage weakest = std::min({Passage::copied, passage<std::remove_cv_t<Parts>>...});

template <>
inline constexpr Passage passage<std::string> = Passage::copied;
template <class T>
inline constexpr Passage passage<std::optional<T>> = weakest<T>;
template <class T, std::size_t size>
inline constexpr Passage passage<std::array<T, size>> = weakest<T>;
template <class... Parts>
inline constexpr Passage passage<std::tuple<Parts...>> = weakest<Parts...>;
template <class... Parts>
inline constexpr Passage passage<std::variant<Parts...>> = weakest<Parts...>;
template <class First, class Second>
inline constexpr Passage passage<std::pair<First, Second>> = weakest<First, Second>;
template <class T>
inline constexpr Passage passage<std::vector<T>> = weakest<T>;

// exercise 13.4
// What may be sent (build)
//
// These two rules refuse every map and every unique_ptr. Put the right ones in their place. Ask of
// each: once the receiver has it, can the sender still reach anything in it? And can there be two
// of it? `weakest<A, B>` is the worse passage of two types, and `std::min` works on a Passage.
//
//     ./weft check 13.4      ./weft hint 13.4
template <class Key, class T>
inline constexpr Passage passage<std::map<Key, T>> = Passage::refused;
template <class T>
inline constexpr Passage passage<std::unique_ptr<T>> = Passage::refused;
// exercise end

// C++20 cannot list the members of a struct, so it lists them itself, all of them:
//     auto parts() const { return std::tuple(name, scores); }
// The function is never called. For a member that cannot be copied, drop the const and move it.
template <class T>
    requires requires(T value) { value.parts(); } && std::is_class_v<T>
inline constexpr Passage passage<T> = passage<decltype(std::declval<T&>().parts())>;

template <class T>
concept Sendable = weakest<T> != Passage::refused;

// A value that nobody can change, and that all its copies therefore share. It cannot hold a
// unique_ptr, because const stops at a pointer: what that points to could still be changed.
template <class T>
    requires(weakest<T> == Passage::copied)
class Frozen {
public:
    explicit Frozen(T value) : value_(std::make_shared<const T>(std::move(value))) {}
    Frozen(const Frozen&) = default;  // and no move, so that it is never empty
    Frozen& operator=(const Frozen&) = default;

    const T& operator*() const { return *value_; }
    const T* operator->() const { return value_.get(); }

private:
    std::shared_ptr<const T> value_;
};

template <class T>
inline constexpr Passage passage<Frozen<T>> = Passage::copied;

}  // namespace weft
