// An actor is an async function with a thread and a loop to itself. Its tasks take turns, as under
// a lock of their own, and run in parallel with those of every other actor.
#pragma once

#include <weft/pipe.hpp>

namespace weft {

// Runs `work` on a new loop, on a new thread, and waits until that thread has ended. A cancel is
// passed on to the work. Nothing here checks what the work shares: actor does.
Coro<> on_own_loop(Coro<> work);

template <class T>
Coro<> keep_result(Coro<T> work, std::optional<T>& result) {
    result.emplace(co_await work);
}

// const long sum = co_await actor(add_up, numbers);
//
// The body is a plain function, so it has no captures, and its parameters and result must be
// Sendable. Like any call it is lazy: use spawn or when_all to run several.
template <Sendable T, Sendable... Parameters>
Coro<T> actor(Coro<T> (*body)(Parameters...), std::type_identity_t<Parameters>... arguments) {
    Coro<T> work = body(std::move(arguments)...);
    if constexpr (std::is_void_v<T>) {
        co_await on_own_loop(std::move(work));
    } else {
        std::optional<T> result;
        co_await on_own_loop(keep_result(std::move(work), result));
        co_return std::move(*result);
    }
}

}  // namespace weft
