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
    std::vector<weft::ThreadFuture<std::string>> futures;
    for (const weft::Url& url : urls) {
        futures.push_back(weft::submit(pool, [fetch, url] { return fetch(url); }));
    }
    Bodies bodies;
    for (const auto& future : futures) bodies.push_back(future.result());
    return bodies;
    // exercise end
}
