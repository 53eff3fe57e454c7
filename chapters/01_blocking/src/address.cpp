#include <weft/address.hpp>

#include <netdb.h>
#include <netinet/in.h>

#include <array>
#include <cstring>
#include <memory>
#include <stdexcept>

#include <weft/fd.hpp>

namespace weft {
namespace {

// Returns getaddrinfo's error code, which is 0 for success.
int look_up(const std::string& host, std::uint16_t port, int flags, std::vector<Address>& found) {
    const addrinfo hints{.ai_flags = flags | AI_NUMERICSERV, .ai_socktype = SOCK_STREAM};
    addrinfo* first = nullptr;
    const int error = getaddrinfo(host.c_str(), std::to_string(port).c_str(), &hints, &first);
    const std::unique_ptr<addrinfo, void (*)(addrinfo*)> owner(first, freeaddrinfo);
    for (const addrinfo* entry = first; entry != nullptr; entry = entry->ai_next) {
        found.emplace_back(entry->ai_addr, entry->ai_addrlen);
    }
    return error;
}

}  // namespace

Address::Address(const sockaddr* raw, socklen_t size) : size_(size) {
    std::memcpy(&storage_, raw, size);
}

Address Address::loopback(std::uint16_t port) {
    const sockaddr_in raw{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
    return {reinterpret_cast<const sockaddr*>(&raw), sizeof raw};
}

std::optional<Address> Address::parse(const std::string& host, std::uint16_t port) {
    std::vector<Address> found;
    if (look_up(host, port, AI_NUMERICHOST, found) != 0) return std::nullopt;
    return found.front();
}

Address Address::of(int socket) {
    Address address;
    address.size_ = sizeof address.storage_;
    checked(getsockname(socket, reinterpret_cast<sockaddr*>(&address.storage_), &address.size_),
            "getsockname");
    return address;
}

std::uint16_t Address::port() const {
    sockaddr_in start{};  // both families keep the port in the same place
    std::memcpy(&start, &storage_, sizeof start);
    return ntohs(start.sin_port);
}

std::string Address::to_string() const {
    std::array<char, NI_MAXHOST> digits{};
    getnameinfo(raw(), size_, digits.data(), digits.size(), nullptr, 0, NI_NUMERICHOST);
    const std::string host = digits.data();
    return (family() == AF_INET6 ? "[" + host + "]" : host) + ":" + std::to_string(port());
}

std::vector<Address> resolve(const std::string& host, std::uint16_t port) {
    std::vector<Address> found;
    if (const int error = look_up(host, port, 0, found)) {
        throw std::runtime_error("cannot find " + host + ": " + gai_strerror(error));
    }
    return found;
}

}  // namespace weft
