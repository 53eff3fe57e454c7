// Many downloads on a pool. `fetch` downloads one.
#pragma once

#include <string>
#include <vector>

#include <weft/submit.hpp>
#include <weft/url.hpp>

using Bodies = std::vector<std::string>;
using Fetch = std::string (*)(const weft::Url&);

inline Bodies download_files(weft::ThreadPool& pool, const std::vector<weft::Url>& urls,
                             Fetch fetch) {
    // exercise 03.4
    // Async, and no faster (debug)
    //
    // This function runs every download on the pool, and returns the right bodies in the right
    // order. But four downloads take four times as long as one, however many threads the pool has.
    // Make them overlap. Each job must keep its own copy of its URL.
    //
    //     ./weft check 03.4      ./weft hint 03.4
    Bodies bodies;
    for (const weft::Url& url : urls) {
        const weft::ThreadFuture<std::string> future =
            weft::submit(pool, [fetch, url] { return fetch(url); });
        bodies.push_back(future.result());
    }
    return bodies;
    // exercise end
}
