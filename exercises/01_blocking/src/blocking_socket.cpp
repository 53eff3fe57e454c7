#include <weft/todo.hpp>

#include <weft/blocking_socket.hpp>

#include <netinet/in.h>
#include <netinet/tcp.h>

#include <cerrno>

namespace weft {
namespace {

template <class T>
void set_option(int socket, int level, int name, const T& value) {
    checked(setsockopt(socket, level, name, &value, sizeof value), "setsockopt");
}

// These are the ways in which a blocking socket says that its time-out has passed.
bool means_timed_out(int error) {
    return error == EAGAIN || error == EINPROGRESS || error == EALREADY;
}

// Makes a blocking call, and makes it again if a signal cuts it short.
template <class Call>
long block_in(const std::string& what, Call call) {
    // exercise 01.3
    // Make a blocking call (build)
    //
    // Every call of the socket that can wait goes through here. `call()` makes the system call. A
    // result of zero or more is a success: return it. Otherwise `errno` says what went wrong.
    // `EINTR` means that a signal cut the wait short, and the call must be made again. For any
    // other error, call `throw_system_error(error, what)`; pass `ETIMEDOUT` as the error if
    // `means_timed_out(errno)`.
    //
    //     ./weft check 01.3      ./weft hint 01.3
    weft::todo();
    // exercise end
}

}  // namespace

Fd open_socket(int family, int flags) {
    Fd fd(checked(socket(family, SOCK_STREAM | SOCK_CLOEXEC | flags, 0), "socket"));
    set_option(fd.get(), IPPROTO_TCP, TCP_NODELAY, 1);  // accepted sockets inherit it
    return fd;
}

Fd open_listener(const Address& address, int flags) {
    const std::string what = "listen on " + address.to_string();
    Fd fd = open_socket(address.family(), flags);
    set_option(fd.get(), SOL_SOCKET, SO_REUSEADDR, 1);  // so that a server can restart at once
    checked(bind(fd.get(), address.raw(), address.size()), what.c_str());
    checked(listen(fd.get(), SOMAXCONN), what.c_str());
    return fd;
}

BlockingSocket BlockingSocket::connect(const Address& address, Timeout timeout) {
    BlockingSocket socket(open_socket(address.family()));
    if (timeout != Timeout::zero()) socket.set_timeout(timeout);
    block_in("connect to " + address.to_string(),
             [&] { return ::connect(socket.fd(), address.raw(), address.size()); });
    return socket;
}

std::size_t BlockingSocket::read(std::span<char> buffer) {
    return block_in("read", [&] { return recv(fd(), buffer.data(), buffer.size(), 0); });
}

void BlockingSocket::write_all(std::string_view bytes) {
    // exercise 01.4
    // Send every byte (build)
    //
    // Send all of `bytes`. The system call is `send(fd(), pointer, count, MSG_NOSIGNAL)`. It
    // returns how many bytes the kernel took, which may be fewer than `count`. Make it through
    // `block_in("write", lambda)`, which returns that number or throws.
    //
    //     ./weft check 01.4      ./weft hint 01.4
    weft::todo();
    // exercise end
}

void BlockingSocket::set_timeout(Timeout timeout) {
    const long micros = std::chrono::ceil<std::chrono::microseconds>(timeout).count();
    const timeval limit{micros / 1'000'000, micros % 1'000'000};
    set_option(fd(), SOL_SOCKET, SO_RCVTIMEO, limit);
    set_option(fd(), SOL_SOCKET, SO_SNDTIMEO, limit);
}

BlockingSocket BlockingListener::accept() {
    const auto take = [&] { return accept4(fd(), nullptr, nullptr, SOCK_CLOEXEC); };
    return BlockingSocket(Fd(block_in("accept", take)));
}

}  // namespace weft
