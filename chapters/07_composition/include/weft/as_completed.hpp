// Results in the order in which they come.
#pragma once

#include <memory>
#include <vector>

#include <weft/promise.hpp>
#include <weft/scope.hpp>

namespace weft {

// Takes tasks or futures, and returns as many futures: the first gets the result of whichever ends
// first, and so on. It cancels nothing; spawn the tasks in a task group to tie them to a block.
template <class Source, class T = typename Source::Result>
    requires std::derived_from<Source, Future<T>>
std::vector<Future<T>> as_completed(const std::vector<Source>& sources) {
    struct Places {
        std::vector<Promise<T>> promises;
        Count taken;
    };
    const auto places = std::make_shared<Places>();
    places->promises = std::vector<Promise<T>>(sources.size());

    // exercise 07.7
    const auto pass_on = [places](const Future<T>& ended) {
        Promise<T>& promise = places->promises[places->taken.add(1) - 1];
        if (promise.future().cancelled()) return;  // the result stays where it is
        try {
            promise.set_value(value_of(ended));
        } catch (...) {
            promise.set_error(std::current_exception());
        }
    };
    // exercise end

    std::vector<Future<T>> in_order;
    in_order.reserve(sources.size());
    for (const Promise<T>& promise : places->promises) in_order.push_back(promise.future());
    for (const Source& source : sources) source.add_done_callback(pass_on);
    return in_order;
}

}  // namespace weft
