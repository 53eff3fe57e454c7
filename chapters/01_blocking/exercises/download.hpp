// A download that holds its thread until the whole file has come.
#pragma once

#include <array>
#include <string>

#include <weft/blocking_socket.hpp>
#include <weft/http_get.hpp>

inline std::string download(const weft::Url& url) {
    weft::HttpGet get(url);
    const weft::Address address = weft::resolve(url.host, url.port).front();
    // exercise 01.5
    auto socket = weft::BlockingSocket::connect(address);
    socket.write_all(get.request());
    std::array<char, 4096> buffer{};
    while (!get.done()) {
        const std::size_t size = socket.read(buffer);
        get.feed({buffer.data(), size});
    }
    return get.take_body();
    // exercise end
}
