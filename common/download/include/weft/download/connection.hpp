// A client's HTTP connection, plain or through TLS, without its socket.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <weft/http.hpp>
#include <weft/tls.hpp>
#include <weft/url.hpp>

namespace weft::download {

class Connection {
public:
    // To the origin of `url`. `trust` is null for plain http.
    Connection(const Url& url, const tls::Trust* trust);

    [[nodiscard]] bool serves(const Url& url) const { return url.origin() == origin_; }

    void ask(const Url& url);

    // Takes one read, which is the first `size` bytes of `buffer`; 0 is the end of the stream.
    // Then call next() until `need_more` or `end`. The buffer is this object's until then.
    void receive(std::span<char> buffer, std::size_t size);
    http::Event next();
    [[nodiscard]] const http::Parser& response() const { return parser_; }

    // Whether this request followed another and has had no byte of an answer. If it fails then, the
    // server has most likely closed the connection while it was idle.
    [[nodiscard]] bool may_be_stale() const { return requests_ > 1 && !answered_; }
    [[nodiscard]] bool is_reused() const { return requests_ > 1; }

    // After `end`: whether it can carry another request.
    bool is_reusable();

    // Queues the goodbye that TLS needs, in place of anything else.
    void close();

    // What must be sent before the next read. The caller clears it.
    std::string outgoing;

private:
    bool decrypt_more();
    http::Event end_of_stream();

    std::string origin_;
    std::optional<tls::Session> tls_;
    http::ResponseParser parser_;
    std::span<char> buffer_;
    std::string_view unparsed_;
    int requests_ = 0;
    bool answered_ = false;
    bool ended_ = false;
};

}  // namespace weft::download
