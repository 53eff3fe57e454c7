#include <weft/todo.hpp>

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
    // Wait with poll (build)
    //
    // `armed_` maps each descriptor to the `Readiness` that is wanted of it. Make one call of
    // `poll` for them all.
    //
    // 1. Fill a `std::vector<pollfd>`. An entry is `{fd, static_cast<short>(to_flags(wanted)), 0}`.
    // 2. Call `poll(list.data(), list.size(), whole_milliseconds(limit))`. Pass what it returns to
    //    `count_of_events(result, "poll")`, which throws if the call failed.
    // 3. The kernel has written its answer into each entry's `revents`. For each descriptor that is
    //    ready, append `{fd, from_flags(revents)}` to `events`, and erase it from `armed_`: one
    //    arming gives one event.
    //
    //     ./weft check 09.2      ./weft hint 09.2
    weft::todo();
    // exercise end
}

EpollPoller::EpollPoller() : epoll_(checked(epoll_create1(EPOLL_CLOEXEC), "epoll_create1")) {}

void EpollPoller::arm(int fd, Readiness wanted) {
    if (!wanted.any()) {
        epoll_ctl(epoll_.get(), EPOLL_CTL_DEL, fd, nullptr);  // if it fails, it has gone already
        return;
    }
    // exercise 09.3 arm
    // Wait with epoll (build)
    //
    // Write the same poller on epoll. The epoll descriptor is `epoll_.get()`.
    //
    // In `arm`, make an `epoll_event`. Its `events` is `to_flags(wanted)` with the flag for "one
    // event, then silence", and its `data.fd` is `fd`. Hand it over with `epoll_ctl(epoll,
    // OPERATION, fd, &event)`. `EPOLL_CTL_MOD` fails with `errno == ENOENT` for a socket that the
    // kernel has not been told of, and `EPOLL_CTL_ADD` fails for one that it has. Either may be the
    // case. `checked(result, "epoll_ctl")` throws on failure.
    //
    // In `wait`, call `epoll_wait(epoll, array, its_size, whole_milliseconds(limit))` with an array
    // of, say, 256 `epoll_event`. `count_of_events(result, "epoll_wait")` says how many were filled
    // in. For each, append its `data.fd` and `from_flags` of its `events` to `events`.
    //
    //     ./weft check 09.3      ./weft hint 09.3
    weft::todo();
    // exercise end
}

void EpollPoller::wait(Duration limit, std::vector<Event>& events) {
    // exercise 09.3 wait
    // Another part of the task above.
    weft::todo();
    // exercise end
}

}  // namespace weft
