#include <weft/request.hpp>

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>

namespace weft {
namespace {

using Kind = Request::Kind;

// Calling connect again is a way to ask how the first call is getting on.
long try_connect(const Request& request) {
    if (connect(request.fd, static_cast<const sockaddr*>(request.data), request.size) == 0)
        return 0;
    if (errno == EISCONN) return 0;
    if (errno == EINPROGRESS || errno == EALREADY) errno = EAGAIN;
    return -1;
}

long system_call(const Request& request) {
    const auto& [kind, fd, data, size, offset, patience] = request;
    void* buffer = const_cast<void*>(data);
    switch (kind) {
        case Kind::connect:
            return try_connect(request);
        case Kind::accept:
            return accept4(fd, nullptr, nullptr, SOCK_NONBLOCK | SOCK_CLOEXEC);
        case Kind::receive:
            return recv(fd, buffer, size, 0);
        case Kind::send:
            return send(fd, data, size, MSG_NOSIGNAL);
        case Kind::open:
            return open(static_cast<const char*>(data), static_cast<int>(size), 0666);
        case Kind::read:
            return offset < 0 ? read(fd, buffer, size) : pread(fd, buffer, size, offset);
        case Kind::write:
            return offset < 0 ? write(fd, data, size) : pwrite(fd, data, size, offset);
        case Kind::sync:
            return fdatasync(fd);
    }
    return -1;
}

}  // namespace

const char* Request::kind_name() const {
    constexpr std::array names{"connect",   "accept",    "read",       "write",
                               "file open", "file read", "file write", "file sync"};
    return names[static_cast<std::size_t>(kind)];
}

long perform(const Request& request) {
    while (true) {
        const long result = system_call(request);
        if (result >= 0) return result;
        if (errno != EINTR) return -errno;
    }
}

bool block_until_ready(const Request& request, int bell, Duration limit) {
    const short wanted = request.waits_to_write() ? POLLOUT : POLLIN;
    std::array<pollfd, 2> list{{{request.fd, wanted, 0}, {bell, POLLIN, 0}}};
    const auto start = std::chrono::steady_clock::now();
    // A signal's handler ends a poll even under SA_RESTART, and that is no sign of readiness.
    for (Duration left = limit;;) {
        const int count = poll(list.data(), list.size(), whole_milliseconds(left));
        if (count >= 0 || errno != EINTR) return count != 0;
        if (limit != never) left = limit - (std::chrono::steady_clock::now() - start);
    }
}

bool is_shortage(int error) {
    return error == EMFILE || error == ENFILE || error == ENOBUFS || error == ENOMEM;
}

// accept also reports what went wrong with a connection that was waiting to be accepted.
bool is_the_clients_fault(int error) {
    return error == ECONNABORTED || error == EPROTO || error == ENETDOWN || error == ENONET ||
           error == ENETUNREACH || error == EHOSTDOWN || error == EHOSTUNREACH ||
           error == ENOPROTOOPT || error == EOPNOTSUPP;
}

}  // namespace weft
