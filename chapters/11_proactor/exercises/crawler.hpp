// Follows links from a first page, and saves every page that it finds.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include <weft/channel.hpp>
#include <weft/file.hpp>
#include <weft/semaphore.hpp>
#include <weft/task_group.hpp>

struct Page {
    std::string text;
    std::vector<std::string> links;  // the names of other pages
};
using Fetch = std::function<weft::Coro<Page>(std::string name)>;
using Saved = std::map<std::string, std::filesystem::path>;  // each page's name, and its file

// exercise 11.6
struct Crawl {
    Fetch fetch;
    std::filesystem::path folder;
    weft::Semaphore slots;
    std::set<std::string> seen{};
    Saved saved{};
};

inline weft::Coro<> explore(Crawl& crawl, weft::TaskGroup& group, std::string name) {
    if (!crawl.seen.insert(name).second) co_return;
    const std::filesystem::path path = crawl.folder / std::to_string(crawl.seen.size());
    const weft::Permit permit = co_await crawl.slots.acquire();
    Page page;
    try {
        page = co_await crawl.fetch(name);
    } catch (const std::exception&) {
        co_return;
    }
    for (const std::string& link : page.links) group.spawn(explore(crawl, group, link));
    const weft::File file = co_await weft::File::open(path, O_WRONLY | O_CREAT | O_TRUNC);
    co_await file.write_all(page.text);
    crawl.saved[name] = path;
}

inline weft::Coro<Saved> crawl(Fetch fetch, std::string start, std::filesystem::path folder,
                               std::size_t bound) {
    Crawl state{std::move(fetch), std::move(folder), weft::Semaphore(bound)};
    const auto from_start = [&](weft::TaskGroup& group) { return explore(state, group, start); };
    co_await weft::task_group(from_start);
    co_return std::move(state.saved);
}
// exercise end
