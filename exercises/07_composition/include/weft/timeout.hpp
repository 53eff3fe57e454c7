// Gives work a limit of time.
#pragma once

#include <weft/todo.hpp>

#include <weft/scope.hpp>

namespace weft {

struct TimedOut : std::runtime_error {
    TimedOut() : std::runtime_error("timed out") {}
};

// Past the limit, the work is cancelled, and TimedOut is thrown once it has unwound. Work that
// succeeds all the same gives its value, so nothing that it took is lost.
template <class Operand, class T = ResultOf<Operand>>
Coro<T> timeout(Delay limit, Operand work,
                std::source_location where = std::source_location::current()) {
    // exercise 07.8
    // Time out without losing anything (build)
    //
    // Run `work` as the one child of a `Scope("timeout", Scope::Decider::first_to_end)`.
    // `start_in(scope, std::move(work), where)` returns its future, and `co_await scope.join(where,
    // limit)` returns once it has ended. Then decide what to tell the caller.
    //
    // Throw `TimedOut()` only if the limit is what stopped the work; see `scope.timed_out()` and
    // the future's `cancelled()`. If this task has been cancelled too, that comes first:
    // `throw_if_cancelled()` checks. In every other case the future's `take()` gives the value or
    // throws the right thing.
    //
    //     ./weft check 07.8      ./weft hint 07.8
    weft::todo();
    co_return co_await work;
    // exercise end
}

}  // namespace weft
