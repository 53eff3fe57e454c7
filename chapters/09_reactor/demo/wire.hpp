// Two non-blocking sockets that are joined to each other, with no network between them.
#pragma once

#include <sys/socket.h>

#include <array>
#include <string>
#include <string_view>

#include <weft/socket.hpp>

namespace weft {

struct Wire {
    Wire() {
        std::array<int, 2> ends{};
        checked(socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0, ends.data()),
                "socketpair");
        near = Fd(ends[0]);
        far = Fd(ends[1]);
    }

    // Makes a few bytes arrive at the near end.
    void deliver(std::string_view bytes) const {
        checked(send(far.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL), "send");
    }

    Fd near;
    Fd far;
};

// What one read of a non-blocking socket gives: nothing, if there is nothing.
inline std::string read_now(int fd) {
    std::array<char, 256> buffer{};
    const long size = recv(fd, buffer.data(), buffer.size(), 0);
    return {buffer.data(), size > 0 ? static_cast<std::size_t>(size) : 0};
}

inline Socket as_socket(Fd fd) {
    return Socket(Descriptor(fd.release(), Kernel::real()));
}

}  // namespace weft
