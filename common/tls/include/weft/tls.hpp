// The client's side of TLS, without any I/O. OpenSSL does the work, on memory buffers.
#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

struct ssl_ctx_st;
struct ssl_st;

namespace weft::tls {

struct Error : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// The certificate authorities to believe. Sessions on any thread may share one.
class Trust {
public:
    // Those in a PEM file or, if no file is named, the system's.
    explicit Trust(const std::string& file);

private:
    friend class Session;
    std::unique_ptr<ssl_ctx_st, void (*)(ssl_ctx_st*)> context_;
};

// One connection. After write(), read() or close(), send whatever take_output() gives.
class Session {
public:
    // The server must show a trusted certificate for `host`, which is a name or an IP address.
    Session(const Trust& trust, const std::string& host);

    // Takes text for the server. None of it leaves before the certificate has been checked.
    void write(std::string_view text);

    // Takes bytes from the socket. Then call read() until it gives 0.
    void receive(std::string_view bytes);

    // Decrypts into `buffer`, and returns how many bytes; 0 if it needs more, or after the end.
    std::size_t read(std::span<char> buffer);

    // Tells the server that nothing more will be written.
    void close();

    // Appends the bytes that must go to the socket.
    void take_output(std::string& output);

    // The server has said that it is done. An end of the stream without this may be a forgery.
    [[nodiscard]] bool closed_by_peer() const;

private:
    void write_unsent();
    void check(int result);

    std::unique_ptr<ssl_st, void (*)(ssl_st*)> ssl_;
    std::string unsent_;
    bool failed_ = false;
};

}  // namespace weft::tls
