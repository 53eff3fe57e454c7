#include <weft/download/connection.hpp>

#include <utility>

#include <weft/http_get.hpp>

namespace weft::download {

Connection::Connection(const Url& url, const tls::Trust* trust) : origin_(url.origin()) {
    if (trust != nullptr) tls_.emplace(*trust, url.host);
}

void Connection::ask(const Url& url) {
    ++requests_;
    answered_ = false;
    if (tls_) {
        tls_->write(get_request(url));
        tls_->take_output(outgoing);
    } else {
        outgoing = get_request(url);
    }
}

void Connection::receive(std::span<char> buffer, std::size_t size) {
    buffer_ = buffer;
    unparsed_ = {buffer.data(), size};
    ended_ = size == 0;
    if (tls_) tls_->receive(std::exchange(unparsed_, {}));
}

http::Event Connection::next() {
    while (true) {
        // A stray line ending belongs to the response before.
        answered_ = answered_ || unparsed_.find_first_not_of("\r\n") != std::string_view::npos;
        const auto event = parser_.next(unparsed_);
        if (event != http::Event::need_more) return event;
        if (!decrypt_more()) return ended_ ? end_of_stream() : event;
    }
}

// The session has its own copy of the encrypted bytes, so their buffer can take the plain ones.
bool Connection::decrypt_more() {
    if (!tls_) return false;
    unparsed_ = {buffer_.data(), tls_->read(buffer_)};
    tls_->take_output(outgoing);
    ended_ = ended_ || tls_->closed_by_peer();
    return !unparsed_.empty();
}

http::Event Connection::end_of_stream() {
    if (!answered_) throw http::Error("the server closed the connection without answering");
    const auto event = parser_.end_of_input();
    // Anyone on the path can end a TCP stream (RFC 9112, section 9.8).
    if (tls_ && !tls_->closed_by_peer()) {
        throw http::Error(
            "the response may be cut short: it has no length, and TLS was not closed");
    }
    return event;
}

bool Connection::is_reusable() {
    // Bytes that nobody asked for would be taken for the next response.
    if (!parser_.head().keep_alive || !unparsed_.empty()) return false;
    try {
        return !decrypt_more() && !ended_;
    } catch (const tls::Error&) {
        return false;
    }
}

void Connection::close() {
    outgoing.clear();
    if (!tls_) return;
    tls_->close();
    tls_->take_output(outgoing);
}

}  // namespace weft::download
