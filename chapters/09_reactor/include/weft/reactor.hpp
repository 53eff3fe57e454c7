// Keeps a handler for each descriptor of interest, and calls it whenever the descriptor is ready.
#pragma once

#include <array>
#include <functional>
#include <memory>

#include <weft/poller.hpp>

namespace weft {

enum class Interest : std::uint8_t { read, write };

// For one thread. A handler may add and remove handlers, itself among them.
class Reactor {
public:
    using Handler = std::function<void()>;

    explicit Reactor(std::unique_ptr<Poller> poller = std::make_unique<EpollPoller>())
        : poller_(std::move(poller)) {}

    // Ready is only a hint, so the descriptor must be non-blocking. Remove it before closing it.
    void add(int fd, Interest interest, Handler handler);
    void remove(int fd, Interest interest);

    // Waits for events, for `limit` at most, and calls their handlers.
    void dispatch(Duration limit = never);

    [[nodiscard]] std::size_t handler_count() const { return handler_count_; }

private:
    struct Slot {
        std::shared_ptr<Handler> handler;  // shared, so that it survives removing itself
        std::uint64_t added_in_round = 0;
    };
    struct Entry {
        std::array<Slot, 2> slots;
        Readiness armed;
    };

    Slot& slot_of(int fd, Interest interest);
    void call(int fd, Interest interest);
    void rearm(int fd);

    std::unique_ptr<Poller> poller_;
    std::vector<Entry> entries_;  // by descriptor
    std::vector<Event> events_;
    std::uint64_t round_ = 0;
    std::size_t handler_count_ = 0;
};

}  // namespace weft
