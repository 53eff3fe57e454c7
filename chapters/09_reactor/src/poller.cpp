#include <weft/poller.hpp>

#include <poll.h>
#include <sys/epoll.h>

#include <array>
#include <cerrno>

namespace weft {
namespace {

// poll and epoll give these four flags the same values.
std::uint32_t to_flags(Readiness wanted) {
    return (wanted.read ? POLLIN : 0) | (wanted.write ? POLLOUT : 0);
}

Readiness from_flags(std::uint32_t flags) {
    const bool trouble = (flags & (POLLERR | POLLHUP | POLLNVAL)) != 0;
    return {.read = trouble || (flags & POLLIN) != 0, .write = trouble || (flags & POLLOUT) != 0};
}

// A signal only cuts a wait short.
long count_of_events(long result, const char* call) {
    return result < 0 && errno == EINTR ? 0 : checked(result, call);
}

}  // namespace

void PollPoller::arm(int fd, Readiness wanted) {
    if (wanted.any()) {
        armed_[fd] = wanted;
    } else {
        armed_.erase(fd);
    }
}

void PollPoller::wait(Duration limit, std::vector<Event>& events) {
    // exercise 09.2
    std::vector<pollfd> list;
    list.reserve(armed_.size());
    for (const auto& [fd, wanted] : armed_) {
        list.push_back({fd, static_cast<short>(to_flags(wanted)), 0});
    }
    count_of_events(poll(list.data(), list.size(), whole_milliseconds(limit)), "poll");
    for (const pollfd& entry : list) {
        if (entry.revents == 0) continue;
        events.push_back({entry.fd, from_flags(entry.revents)});
        armed_.erase(entry.fd);
    }
    // exercise end
}

EpollPoller::EpollPoller() : epoll_(checked(epoll_create1(EPOLL_CLOEXEC), "epoll_create1")) {}

void EpollPoller::arm(int fd, Readiness wanted) {
    if (!wanted.any()) {
        epoll_ctl(epoll_.get(), EPOLL_CTL_DEL, fd, nullptr);  // if it fails, it has gone already
        return;
    }
    // exercise 09.3 arm
    epoll_event event{.events = to_flags(wanted) | EPOLLONESHOT, .data = {.fd = fd}};
    // The kernel knows better than we could whether this is the socket that last had the number.
    int result = epoll_ctl(epoll_.get(), EPOLL_CTL_MOD, fd, &event);
    if (result < 0 && errno == ENOENT) result = epoll_ctl(epoll_.get(), EPOLL_CTL_ADD, fd, &event);
    checked(result, "epoll_ctl");
    // exercise end
}

void EpollPoller::wait(Duration limit, std::vector<Event>& events) {
    // exercise 09.3 wait
    std::array<epoll_event, 256> ready;
    const long count = count_of_events(
        epoll_wait(epoll_.get(), ready.data(), ready.size(), whole_milliseconds(limit)),
        "epoll_wait");
    for (long i = 0; i < count; ++i) {
        events.push_back({ready[i].data.fd, from_flags(ready[i].events)});
    }
    // exercise end
}

}  // namespace weft
