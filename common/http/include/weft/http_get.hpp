// One GET, with the I/O left to the caller, so that every chapter can download in its own way:
//
//     HttpGet get(url);
//     socket.write(get.request());
//     while (!get.done()) {
//         const std::size_t size = socket.read(buffer);
//         get.feed({buffer.data(), size});
//     }
//     return get.take_body();
#pragma once

#include <string>
#include <string_view>
#include <utility>

#include <weft/http.hpp>
#include <weft/url.hpp>

namespace weft {

// The bytes that ask for `url`.
std::string get_request(const Url& url);

// Plain http only, with no redirects, and the body kept in memory.
class HttpGet {
public:
    explicit HttpGet(const Url& url);

    [[nodiscard]] std::string_view request() const { return request_; }

    // Takes what one read gave; no bytes mean that the server has closed. Throws http::Error if
    // the response is broken or cut short, or its status is not 200.
    void feed(std::string_view bytes);

    [[nodiscard]] bool done() const { return done_; }
    [[nodiscard]] const std::string& body() const { return body_; }
    std::string take_body() { return std::move(body_); }

private:
    std::string request_;
    http::ResponseParser parser_;
    std::string body_;
    bool done_ = false;
};

}  // namespace weft
