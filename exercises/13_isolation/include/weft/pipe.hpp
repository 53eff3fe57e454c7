// A channel whose ends may be on different runtimes, for values that are safe to send.
#pragma once

#include <weft/channel.hpp>
#include <weft/coro.hpp>
#include <weft/remote.hpp>
#include <weft/sendable.hpp>

namespace weft {

// Copies refer to the same pipe. Its calls mean what those of Channel do.
template <Sendable T>
class Pipe {
public:
    explicit Pipe(std::size_t capacity = 16) : channel_(capacity) {}

    Coro<> send(T message) const { return send_on(channel_, std::move(message)); }
    Coro<std::optional<T>> receive() const { return receive_on(channel_); }
    void close() const { channel_.close(); }

private:
    static Runtime& this_runtime() { return Loop::current("a Pipe").runtime(); }

    // exercise 13.6
    // Stuck, or only waiting? (debug)
    //
    // A task waits on a pipe, and another runtime is about to serve it. Yet the run ends in a hang
    // report. The channel is not at fault: it works across threads. Read the report, ask how a
    // runtime decides that nothing can ever wake it, and mend these two. `this_runtime()` gives the
    // caller's.
    //
    //     ./weft check 13.6      ./weft hint 13.6
    static Coro<> send_on(Channel<T> channel, T message) {
        co_await channel.send(std::move(message));
    }
    static Coro<std::optional<T>> receive_on(Channel<T> channel) {
        co_return co_await channel.receive();
    }
    // exercise end

    Channel<T> channel_;
};

// The one thing that actors both share and change, which its lock makes safe.
template <class T>
inline constexpr Passage passage<Pipe<T>> = Passage::copied;

}  // namespace weft
