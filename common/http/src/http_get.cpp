#include <weft/http_get.hpp>

namespace weft {

std::string get_request(const Url& url) {
    return "GET " + url.target + " HTTP/1.1\r\nHost: " + url.authority() +
           "\r\nUser-Agent: weft\r\nAccept: */*\r\nAccept-Encoding: identity\r\n\r\n";
}

HttpGet::HttpGet(const Url& url) : request_(get_request(url)) {
    if (url.secure) throw UrlError("a chapter's download is plain http; `weft download` has https");
}

void HttpGet::feed(std::string_view bytes) {
    if (bytes.empty() && !done_) {
        done_ = parser_.end_of_input() == http::Event::end;
        if (!done_) throw http::Error("the server closed the connection without answering");
    }
    while (!done_) {
        const auto event = parser_.next(bytes);
        if (event == http::Event::need_more) return;
        if (const int status = parser_.head().status; status != 200) {
            throw http::Error("the server answered " + http::status_text(status));
        }
        if (event == http::Event::body) body_ += parser_.body();
        done_ = event == http::Event::end;
    }
}

}  // namespace weft
