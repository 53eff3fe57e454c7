// Fetches pages side by side, in a task group.
#pragma once

#include <string>
#include <vector>

#include <weft/sleep.hpp>
#include <weft/task_group.hpp>

inline weft::Coro<std::string> fetch(std::string name) {
    co_await weft::sleep(std::chrono::seconds{1});
    co_return "page " + name;
}

inline weft::Coro<std::vector<std::string>> fetch_all(std::vector<std::string> names) {
    std::vector<std::string> pages(names.size());
    const auto body = [&](weft::TaskGroup& group) -> weft::Coro<> {
        // exercise 07.9
        // A dangling capture (debug)
        //
        // `fetch_all` crashes, or puts pages in the wrong places. Yet `names` and `pages` outlive
        // the group, and `i` is captured by value. Find what has been destroyed by the time the
        // tasks run, and mend it. The fetches must still overlap.
        //
        //     ./weft check 07.9      ./weft hint 07.9
        for (std::size_t i = 0; i < names.size(); ++i) {
            const auto fetch_one = [&names, &pages, i]() -> weft::Coro<> {
                pages.at(i) = co_await fetch(names.at(i));
            };
            group.spawn(fetch_one());
        }
        co_return;
        // exercise end
    };
    co_await weft::task_group(body);
    co_return pages;
}
