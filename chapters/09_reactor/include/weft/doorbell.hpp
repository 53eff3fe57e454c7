// A descriptor that any thread can make readable, to wake a thread that waits on descriptors.
#pragma once

#include <sys/eventfd.h>

#include <weft/fd.hpp>

namespace weft {

class Doorbell {
public:
    void ring() const { eventfd_write(fd(), 1); }
    void clear() const {
        eventfd_t rings = 0;
        eventfd_read(fd(), &rings);
    }
    [[nodiscard]] int fd() const { return fd_.get(); }

private:
    Fd fd_{checked(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK), "eventfd")};
};

}  // namespace weft
