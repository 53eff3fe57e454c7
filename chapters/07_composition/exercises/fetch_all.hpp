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
        for (std::size_t i = 0; i < names.size(); ++i) {
            const auto fetch_one = [&names, &pages, i]() -> weft::Coro<> {
                pages.at(i) = co_await fetch(names.at(i));
            };
            group.spawn(fetch_one);
        }
        co_return;
        // exercise end
    };
    co_await weft::task_group(body);
    co_return pages;
}
