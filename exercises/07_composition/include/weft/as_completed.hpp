// Results in the order in which they come.
#pragma once

#include <weft/todo.hpp>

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
    // Results as they come (build)
    //
    // There is one promise for each place in the finishing order, in `places->promises`. Write
    // `pass_on`, a lambda that takes a `const Future<T>&`. It is called as each source ends, long
    // after this function has returned, and gives that source's result to the next free place.
    //
    // `places->taken.add(1)` adds one to a count that starts at 0, and returns the new value.
    // `value_of(future)` takes the value out of a finished future, or throws its exception; pass
    // either on. If the place's `future()` is `cancelled()`, nobody wants the result there: leave
    // it in the source.
    //
    //     ./weft check 07.7      ./weft hint 07.7
    const auto pass_on = [](const Future<T>& ended) { weft::todo(); };
    // exercise end

    std::vector<Future<T>> in_order;
    in_order.reserve(sources.size());
    for (const Promise<T>& promise : places->promises) in_order.push_back(promise.future());
    for (const Source& source : sources) source.add_done_callback(pass_on);
    return in_order;
}

}  // namespace weft
