// TCP for tasks: chapter 01's calls, with co_await in front. A failure is a std::system_error.
#pragma once

#include <span>
#include <string_view>

#include <weft/descriptor.hpp>

namespace weft {

// One task may read while another writes.
class Socket {
public:
    Socket() = default;
    explicit Socket(Descriptor descriptor) : descriptor_(std::move(descriptor)) {}

    // `patience` becomes the socket's time-out, and holds for the connect too.
    static Coro<Socket> connect(Address address, Delay patience = never,
                                std::source_location where = std::source_location::current());

    // Waits for at least one byte. Gives how many came, or 0 once the peer has finished sending.
    Coro<std::size_t> read(std::span<char> buffer,
                           std::source_location where = std::source_location::current()) const;
    // Sends at least one byte, and gives how many.
    Coro<std::size_t> write(std::string_view bytes,
                            std::source_location where = std::source_location::current()) const;
    // If it is cancelled, or fails, some of the bytes may have gone.
    Coro<> write_all(std::string_view bytes,
                     std::source_location where = std::source_location::current()) const;

    // A call that makes no progress for this long fails with ETIMEDOUT.
    void set_timeout(Delay patience) { patience_ = patience.length(); }
    // Tells the peer that nothing more will come. Reading still works.
    void finish_sending() const;
    // Calls that are under way fail with EBADF.
    void close() { descriptor_.close(); }

    [[nodiscard]] int fd() const { return descriptor_.fd(); }

private:
    [[nodiscard]] Request request(Request::Kind kind, const void* data, std::size_t size) const {
        return {.kind = kind, .data = data, .size = size, .patience = patience_};
    }

    Descriptor descriptor_;
    Duration patience_ = never;
};

class TcpListener {
public:
    // It must be made on a running loop.
    explicit TcpListener(const Address& address);

    // Out of descriptors, it waits until there are some again, rather than fail or spin.
    Coro<Socket> accept(std::source_location where = std::source_location::current()) const;

    void close() { descriptor_.close(); }
    [[nodiscard]] Address address() const { return descriptor_.kernel().address_of(fd()); }
    [[nodiscard]] int fd() const { return descriptor_.fd(); }

private:
    Descriptor descriptor_;
};

}  // namespace weft
