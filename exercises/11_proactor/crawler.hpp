// Follows links from a first page, and saves every page that it finds.
#pragma once

#include <weft/todo.hpp>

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
// A crawler with a bound (use)
//
// This is a larger exercise, with no skeleton. Write `crawl`, and whatever `inline` helpers it
// needs. It runs on one loop.
//
// - `co_await fetch(name)` gives a `Page`. Fetch `start`, and every page that its links lead to,
//   each once.
// - Keep `bound` fetches under way when there are that many to do, and never more.
// - A fetch may throw a `std::exception`. Leave that page out, and carry on.
// - Write each page's text to a file of its own directly in `folder`, with `weft::File`. A page's
//   name is a stranger's text, and may hold a `/`, so choose the files' names yourself.
// - Return the name and file of each page, once all are written. If `crawl` is cancelled, nothing
//   goes on.
//
//     ./weft check 11.6      ./weft hint 11.6
inline weft::Coro<Saved> crawl(Fetch fetch, std::string start, std::filesystem::path folder,
                               std::size_t bound) {
    weft::todo();
    co_return Saved{};
}
// exercise end
