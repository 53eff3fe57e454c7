// Where a socket connects or listens: an IPv4 or IPv6 address, and a port.
#pragma once

#include <sys/socket.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace weft {

class Address {
public:
    Address() = default;
    Address(const sockaddr* raw, socklen_t size);

    // 127.0.0.1. To a listener, port 0 means any port that is free.
    static Address loopback(std::uint16_t port = 0);
    // An address written in digits, such as "127.0.0.1" or "::1". It asks no name server.
    static std::optional<Address> parse(const std::string& host, std::uint16_t port);
    // This end of a socket.
    static Address of(int socket);

    [[nodiscard]] const sockaddr* raw() const {
        return reinterpret_cast<const sockaddr*>(&storage_);
    }
    [[nodiscard]] socklen_t size() const { return size_; }
    [[nodiscard]] int family() const { return storage_.ss_family; }
    [[nodiscard]] std::uint16_t port() const;
    [[nodiscard]] std::string to_string() const;  // "127.0.0.1:80" or "[::1]:80"

private:
    sockaddr_storage storage_{};
    socklen_t size_ = 0;
};

// Every address of a host, best first; at least one. It blocks while the name server answers.
std::vector<Address> resolve(const std::string& host, std::uint16_t port);

}  // namespace weft
