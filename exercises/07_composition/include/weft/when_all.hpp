// Waits for all of several things, which run at the same time. The first to fail cancels the rest,
// and its exception is thrown once they have unwound.
#pragma once

#include <weft/todo.hpp>

#include <tuple>
#include <vector>

#include <weft/scope.hpp>

namespace weft {

// The results are in the order listed.
template <class Operand, class T = ResultOf<Operand>>
Coro<std::vector<Value<T>>> when_all(std::vector<Operand> operands,
                                     std::source_location where = std::source_location::current()) {
    // exercise 07.6
    // Wait for all (build)
    //
    // Run the operands side by side, and return their results in the order listed.
    //
    // Make a `Scope("when_all", rule)`. The rules are `Scope::Decider::first_error`,
    // `first_without_value` and `first_to_end`: pick the one that fires as soon as a full set of
    // results has become impossible. `start_each_in(scope, operands, where)` starts the children
    // and returns a vector of their futures. `co_await scope.join(where)` returns when all have
    // ended. `scope.rethrow()` throws the exception of the child that decided the scope, if any.
    // `value_of(child)` gives a finished child's `Value<T>`.
    //
    //     ./weft check 07.6      ./weft hint 07.6
    weft::todo();
    co_return {};
    // exercise end
}

// auto [page, size] = co_await when_all(fetch(), measure());
template <class... Operands>
    requires(sizeof...(Operands) > 1)
Coro<std::tuple<Value<ResultOf<Operands>>...>> when_all(Operands... operands) {
    Scope scope("when_all", Scope::Decider::first_without_value);
    // Braces, because they alone promise to evaluate from left to right.
    const std::tuple<Future<ResultOf<Operands>>...> children{
        start_in(scope, std::move(operands), {})...};
    co_await scope.join({});
    scope.rethrow();
    co_return std::apply([](const auto&... child) { return std::make_tuple(value_of(child)...); },
                         children);
}

}  // namespace weft
