// The calls on descriptors that never have to wait. A simulator brings its own.
#pragma once

#include <unistd.h>

#include <weft/blocking_socket.hpp>

namespace weft {

class Kernel {
public:
    virtual ~Kernel() = default;
    static Kernel& real() {
        static auto* const kernel =
            new Kernel;  // never destroyed: a static socket may close at exit
        return *kernel;
    }

    virtual int open_socket(int family) {
        return weft::open_socket(family, SOCK_NONBLOCK).release();
    }
    virtual int open_listener(const Address& address) {
        return weft::open_listener(address, SOCK_NONBLOCK).release();
    }
    virtual Address address_of(int socket) { return Address::of(socket); }
    virtual void shut_down(int socket, int how) { shutdown(socket, how); }
    virtual void close(int fd) { ::close(fd); }
};

}  // namespace weft
