// A download that holds its thread until the whole file has come.
#pragma once

#include <weft/todo.hpp>

#include <array>
#include <string>

#include <weft/blocking_socket.hpp>
#include <weft/http_get.hpp>

inline std::string download(const weft::Url& url) {
    weft::HttpGet get(url);
    const weft::Address address = weft::resolve(url.host, url.port).front();
    // exercise 01.5
    // Download a file (use)
    //
    // Connect with `weft::BlockingSocket::connect(address)`, and send `get.request()` with
    // `write_all`. Then, until `get.done()`, `read` into a buffer and give what came to `get.feed`,
    // as a `std::string_view`. Feed it an empty view when a read returns 0: it throws if the server
    // stopped too soon. Return `get.take_body()`.
    //
    //     ./weft check 01.5      ./weft hint 01.5
    weft::todo();
    // exercise end
}
