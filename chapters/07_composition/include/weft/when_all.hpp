// Waits for all of several things, which run at the same time. The first to fail cancels the rest,
// and its exception is thrown once they have unwound.
#pragma once

#include <tuple>
#include <vector>

#include <weft/scope.hpp>

namespace weft {

// The results are in the order listed.
template <class Operand, class T = ResultOf<Operand>>
Coro<std::vector<Value<T>>> when_all(std::vector<Operand> operands,
                                     std::source_location where = std::source_location::current()) {
    // exercise 07.6
    Scope scope("when_all", Scope::Decider::first_without_value);
    const std::vector<Future<T>> children = start_each_in(scope, operands, where);
    co_await scope.join(where);
    scope.rethrow();
    std::vector<Value<T>> results;
    results.reserve(children.size());
    for (const Future<T>& child : children) results.push_back(value_of(child));
    co_return results;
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
