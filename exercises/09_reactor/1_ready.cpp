// Ready or not (predict)
//
// The sockets are non-blocking, and `poll` is told not to wait. Write down the lines that the
// program prints.
//
//     ./weft check 09.1      ./weft hint 09.1

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cstdio>

void ask_poll(int fd) {
    pollfd entry{.fd = fd, .events = POLLIN, .revents = 0};
    std::puts(poll(&entry, 1, 0) > 0 ? "ready" : "not ready");
}

void read_three(int fd) {
    std::array<char, 4> text{};
    const long size = recv(fd, text.data(), 3, 0);
    std::puts(size < 0 ? "would block" : size == 0 ? "end" : text.data());
}

int main() {
    std::array<int, 2> ends{};  // two sockets, joined to each other
    socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends.data());
    const auto [near, far] = ends;

    read_three(near);
    send(far, "hello", 5, 0);
    read_three(near);
    ask_poll(near);
    read_three(near);
    ask_poll(near);
    close(far);
    ask_poll(near);
    read_three(near);
}

/* Your prediction: below, write each line that it prints.

*/
