// A sort that uses every core.
#pragma once

#include <weft/todo.hpp>

#include <algorithm>
#include <span>
#include <vector>

#include <weft/fork_join.hpp>

// exercise 15.8
// A parallel sort (use)
//
// Sort `items` in place, so that `less(a, b)` is true when `a` must come before `b`. The design is
// yours, and you may use <algorithm>. It must share 50,000 items among the workers, and work on one
// worker too. It must take O(n log n) comparisons on any input: sorted, reversed or all equal.
// Items can be moved but not copied. Any thread may call `less`; if it throws, so does the sort.
//
//     ./weft check 15.8      ./weft hint 15.8
template <class T, class Less>
weft::Coro<> parallel_sort(std::span<T> /*items*/, Less /*less*/) {
    weft::todo();
    co_return;
}
// exercise end
