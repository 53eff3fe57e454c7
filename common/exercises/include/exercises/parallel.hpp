#pragma once

#include <algorithm>
#include <atomic>
#include <functional>
#include <future>
#include <vector>

namespace weft::exercises {

// Calls `work` with each number below `count`, on up to `jobs` threads, and passes on an exception.
inline void for_each_index(std::size_t count, unsigned jobs,
                           const std::function<void(std::size_t)>& work) {
    std::atomic<std::size_t> next = 0;
    const auto take_turns = [&] {
        for (std::size_t index = next++; index < count; index = next++) work(index);
    };
    std::vector<std::future<void>> helpers;
    while (helpers.size() + 1 < std::min<std::size_t>(jobs, count)) {
        helpers.push_back(std::async(std::launch::async, take_turns));
    }
    take_turns();
    for (auto& helper : helpers) helper.get();
}

}  // namespace weft::exercises
