// Asks the kernel which of many descriptors are ready. It returns events; it calls nothing.
#pragma once

#include <cstdint>
#include <unordered_map>
#include <vector>

#include <weft/delay.hpp>
#include <weft/fd.hpp>

namespace weft {

struct Readiness {
    bool read = false;
    bool write = false;

    [[nodiscard]] bool any() const { return read || write; }
    friend bool operator==(Readiness, Readiness) = default;
};

struct Event {
    int fd;
    Readiness ready;  // an error or a hang-up counts as both: the next call will find out which
};

class Poller {
public:
    virtual ~Poller() = default;

    // Asks for one event about `fd`, in place of what was asked before; nothing, to forget it.
    // After that event it is silent until it is armed again, so it may then be closed freely.
    virtual void arm(int fd, Readiness wanted) = 0;
    // Waits for at least one event, or until `limit` has passed, and appends what came.
    virtual void wait(Duration limit, std::vector<Event>& events) = 0;
};

// poll: the whole list goes to the kernel on each wait, so a wait costs as much as the list is
// long.
class PollPoller : public Poller {
public:
    void arm(int fd, Readiness wanted) override;
    void wait(Duration limit, std::vector<Event>& events) override;

private:
    std::unordered_map<int, Readiness> armed_;
};

// epoll: the kernel keeps the list, so a wait costs only as much as there are events.
class EpollPoller : public Poller {
public:
    EpollPoller();
    void arm(int fd, Readiness wanted) override;
    void wait(Duration limit, std::vector<Event>& events) override;

private:
    Fd epoll_;
};

}  // namespace weft
