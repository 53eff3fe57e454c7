#include <weft/todo.hpp>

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
    // Call the handlers (build)
    //
    // Finish `dispatch`: wait for events, and turn each into calls.
    //
    // `poller_->wait(limit, events_)` fills `events_`. Add one to `round_`, which counts the waits.
    // A descriptor that has fired is no longer armed, so say so in our record of it:
    // `entries_[event.fd].armed = {}`. Then `call(event.fd, Interest::read)` if `event.ready.read`
    // is set, and likewise for `write`.
    //
    // A handler may do anything, even throw. The records must be right whatever it does.
    //
    //     ./weft check 09.4      ./weft hint 09.4
    weft::todo();
    // exercise end
}

void Reactor::call(int fd, Interest interest) {
    // exercise 09.5
    // An event for a socket that has gone (debug)
    //
    // Now and then, the handler of a brand-new socket is called although that socket was never
    // ready. It happens when an earlier handler of the same `dispatch` has closed one socket and
    // opened another. Mend `call`. A `Slot` has two members, `handler` and `added_in_round`: look
    // at what `add` stores in them. `round_` counts the waits.
    //
    //     ./weft check 09.5      ./weft hint 09.5
    const Slot slot = slot_of(fd, interest);
    if (slot.handler) (*slot.handler)();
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
