// Gives work a limit of time.
#pragma once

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
    Scope scope("timeout", Scope::Decider::first_to_end);
    const Future<T> child = start_in(scope, std::move(work), where);
    co_await scope.join(where, limit);
    if (child.cancelled() && scope.timed_out()) {
        throw_if_cancelled();  // the caller's own cancellation must not pass for a time-out
        throw TimedOut();
    }
    co_return child.take();
    // exercise end
}

}  // namespace weft
