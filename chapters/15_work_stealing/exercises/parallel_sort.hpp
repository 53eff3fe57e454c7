// A sort that uses every core.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include <weft/fork_join.hpp>

// exercise 15.8
template <class T, class Less>
weft::Coro<> parallel_sort(std::span<T> items, Less less) {
    constexpr std::size_t worth_a_fork = 2048;
    if (items.size() < worth_a_fork) {
        std::sort(items.begin(), items.end(), less);
        co_return;
    }
    const std::size_t half = items.size() / 2;
    std::nth_element(items.begin(), items.begin() + half, items.end(), less);
    co_await weft::fork_join(parallel_sort(items.first(half), less),
                             parallel_sort(items.subspan(half), less));
}
// exercise end
