// TCP the plain way: each call holds its thread until the kernel has an answer.
// A failure is a std::system_error.
#pragma once

#include <chrono>
#include <span>
#include <string_view>

#include <weft/address.hpp>
#include <weft/fd.hpp>

namespace weft {

// A new TCP socket that sends small writes at once. `flags` may be SOCK_NONBLOCK.
Fd open_socket(int family, int flags = 0);
Fd open_listener(const Address& address, int flags = 0);

class BlockingSocket {
public:
    // A call that makes no progress for this long fails with ETIMEDOUT. Zero sets no limit.
    using Timeout = std::chrono::nanoseconds;

    explicit BlockingSocket(Fd fd) : fd_(std::move(fd)) {}
    static BlockingSocket connect(const Address& address, Timeout timeout = {});

    // Waits for at least one byte. Returns how many came, or 0 once the peer has finished sending.
    std::size_t read(std::span<char> buffer);
    void write_all(std::string_view bytes);

    void set_timeout(Timeout timeout);
    [[nodiscard]] int fd() const { return fd_.get(); }

private:
    Fd fd_;
};

class BlockingListener {
public:
    explicit BlockingListener(const Address& address) : fd_(open_listener(address)) {}

    BlockingSocket accept();

    [[nodiscard]] Address address() const { return Address::of(fd_.get()); }
    [[nodiscard]] int fd() const { return fd_.get(); }

private:
    Fd fd_;
};

}  // namespace weft
