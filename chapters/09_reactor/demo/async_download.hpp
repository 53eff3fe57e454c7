// Chapter 01's download as a coroutine. It runs unchanged on every driver.
#pragma once

#include <array>
#include <string>
#include <vector>

#include <weft/http_get.hpp>
#include <weft/run.hpp>
#include <weft/socket.hpp>
#include <weft/when_all.hpp>

namespace weft {

inline Coro<std::string> download(Url url) {
    HttpGet get(url);
    const Address address = Address::parse(url.host, url.port).value();
    const Socket socket = co_await Socket::connect(address);
    co_await socket.write_all(get.request());
    std::array<char, 4096> buffer{};
    while (!get.done()) {
        const std::size_t size = co_await socket.read(buffer);
        get.feed({buffer.data(), size});
    }
    co_return get.take_body();
}

inline Coro<std::vector<std::string>> download_files(const std::vector<Url>& urls) {
    std::vector<Coro<std::string>> calls;
    for (const Url& url : urls) calls.push_back(download(url));
    return when_all(std::move(calls));
}

template <class T>
T run_with(std::unique_ptr<Driver> driver, Coro<T> main) {
    EventLoop runtime(std::make_unique<RealClock>(), std::move(driver));
    return run(runtime, std::move(main));
}

}  // namespace weft
