#include <weft/reactor.hpp>

#include <weft/errors.hpp>

namespace weft {

Reactor::Slot& Reactor::slot_of(int fd, Interest interest) {
    if (fd < 0) throw Misuse("a reactor was given a descriptor that is not open");
    if (entries_.size() <= static_cast<std::size_t>(fd)) entries_.resize(fd + 1);
    return entries_[fd].slots[static_cast<std::size_t>(interest)];
}

void Reactor::add(int fd, Interest interest, Handler handler) {
    Slot& slot = slot_of(fd, interest);
    if (slot.handler) throw Misuse("this descriptor already has a handler for that interest");
    slot = {std::make_shared<Handler>(std::move(handler)), round_};
    try {
        rearm(fd);
    } catch (...) {
        slot = {};
        throw;
    }
    ++handler_count_;
}

void Reactor::remove(int fd, Interest interest) {
    const Slot removed = std::exchange(slot_of(fd, interest), {});
    if (!removed.handler) return;
    --handler_count_;
    rearm(fd);
}

void Reactor::dispatch(Duration limit) {
    // What fired last time is armed again only now, so a handler that throws loses no event.
    for (const Event& event : events_) rearm(event.fd);
    events_.clear();
    // exercise 09.4
    poller_->wait(limit, events_);
    ++round_;
    for (const Event& event : events_) entries_[event.fd].armed = {};
    for (const Event& event : events_) {
        if (event.ready.read) call(event.fd, Interest::read);
        if (event.ready.write) call(event.fd, Interest::write);
    }
    // exercise end
}

void Reactor::call(int fd, Interest interest) {
    // exercise 09.5
    const Slot slot = slot_of(fd, interest);
    // A handler added since the wait may belong to a new socket that has the old one's number.
    if (slot.handler && slot.added_in_round != round_) (*slot.handler)();
    // exercise end
}

// Makes the poller agree with the handlers.
void Reactor::rearm(int fd) {
    const Readiness wanted{.read = slot_of(fd, Interest::read).handler != nullptr,
                           .write = slot_of(fd, Interest::write).handler != nullptr};
    if (wanted == entries_[fd].armed) return;
    poller_->arm(fd, wanted);
    entries_[fd].armed = wanted;
}

}  // namespace weft
