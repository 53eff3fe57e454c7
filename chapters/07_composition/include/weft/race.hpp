// Waits for the first of several things. The losers are cancelled, and have unwound on return.
#pragma once

#include <vector>

#include <weft/scope.hpp>

namespace weft {

template <class T>
struct Winner {
    std::size_t index;
    Value<T> value;
    // Losers that succeeded before the cancel reached them. What they took is not dropped.
    std::vector<std::pair<std::size_t, Value<T>>> runners_up;
};

template <class T>
Coro<Winner<T>> first_of(Scope& scope, const std::vector<Future<T>>& children,
                         std::source_location where) {
    co_await scope.join(where);
    scope.rethrow();
    std::size_t first = 0;
    while (&children[first].state() != scope.decider()) ++first;
    Winner<T> winner{first, value_of(children[first]), {}};
    for (std::size_t i = 0; i < children.size(); ++i) {
        if (i == first || !children[i].state().ended_in(FutureState::Ending::value)) continue;
        winner.runners_up.emplace_back(i, value_of(children[i]));
    }
    co_return winner;
}

// If the first to end has failed, its exception is thrown.
template <class Operand, class T = ResultOf<Operand>>
Coro<Winner<T>> race(std::vector<Operand> operands,
                     std::source_location where = std::source_location::current()) {
    if (operands.empty()) throw Misuse("a race of nothing would never end");
    Scope scope("race", Scope::Decider::first_to_end);
    const std::vector<Future<T>> children = start_each_in(scope, operands, where);
    co_return co_await first_of(scope, children, where);
}

// The operands must all have one type of result.
template <class First, class... Rest, class T = ResultOf<First>>
    requires(sizeof...(Rest) > 0 && (std::same_as<T, ResultOf<Rest>> && ...))
Coro<Winner<T>> race(First first, Rest... rest) {
    Scope scope("race", Scope::Decider::first_to_end);
    std::vector<Future<T>> children;
    children.reserve(1 + sizeof...(rest));
    children.push_back(start_in(scope, std::move(first), {}));
    (children.push_back(start_in(scope, std::move(rest), {})), ...);
    co_return co_await first_of(scope, children, {});
}

}  // namespace weft
