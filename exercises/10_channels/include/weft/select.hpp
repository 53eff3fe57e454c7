// Receives from whichever of two channels has something first, and takes nothing from the other.
//
// The task parks a receiver on each. They share one flag, and only the sender that claims it may
// hand a message over. For a channel and a timer, use timeout(limit, channel.receive()).
#pragma once

#include <weft/todo.hpp>

#include <variant>

#include <weft/channel.hpp>

namespace weft {

template <class A, class B>
class [[nodiscard("select does nothing until it is awaited")]] Select : public Wait {
public:
    // index() says which channel it was. Its optional is empty if that one is closed and drained.
    using Result = std::variant<std::optional<A>, std::optional<B>>;

    Select(ChannelState<A>& first, ChannelState<B>& second) : first_{first}, second_{second} {}
    Select(Select&& other) noexcept : Select(other.first_.channel, other.second_.channel) {}

    bool await_ready() {
        throw_if_cancelled();
        return false;
    }
    Result await_resume() {
        const std::uint64_t turn = std::max(first_.leave(), second_.leave()) + 1;
        Wait::await_resume();
        if (first_.receiver.served) return Result(std::in_place_index<0>, first_.take(turn));
        return Result(std::in_place_index<1>, second_.take(turn));
    }
    [[nodiscard]] std::string name() const override { return "select"; }

private:
    template <class T>
    struct Arm {
        // Returns true if this arm has decided the select, with no need to wait.
        bool enter(Wait& wait, Flag& decided) {
            const std::lock_guard guard(channel.lock);
            // exercise 10.5
            // One arm of a select (build)
            //
            // `enter` is called for one channel and then, unless it returned true, for the other.
            // The lock is held.
            //
            // If `channel.can_receive()` is false, park this arm: set `receiver.wait` and
            // `receiver.decided` to point to the two arguments, and add `receiver` to
            // `channel.receivers` with `push_back`.
            //
            // Otherwise, take the message with `channel.receive(receiver.message)`, and set
            // `receiver.served`. But the other arm may be parked already, and only one arm may ever
            // be served. `decided.claim()` gives true to its first caller alone. Senders call it
            // before they hand over to a parked arm.
            //
            //     ./weft check 10.5      ./weft hint 10.5
            weft::todo();
            // exercise end
        }
        // Returns when the channel was last selected.
        std::uint64_t leave() {
            const std::lock_guard guard(channel.lock);
            if (receiver.is_linked()) channel.receivers.remove(receiver);
            return channel.last_selected;
        }
        std::optional<T> take(std::uint64_t turn) {
            const std::lock_guard guard(channel.lock);
            channel.last_selected = turn;
            return std::move(receiver.message);
        }

        ChannelState<T>& channel;
        ParkedReceiver<T> receiver{};
    };

    // The one that was selected longer ago is asked first, so a busy channel cannot starve the
    // other.
    bool enlist() noexcept override {
        if (first_.leave() <= second_.leave()) {
            return !first_.enter(*this, decided_) && !second_.enter(*this, decided_);
        }
        return !second_.enter(*this, decided_) && !first_.enter(*this, decided_);
    }
    bool abort() noexcept override { return decided_.claim(); }

    Arm<A> first_;
    Arm<B> second_;
    Flag decided_;
};

template <class A, class B>
Select<A, B> select(const Channel<A>& first, const Channel<B>& second) {
    return {first.state(), second.state()};
}

}  // namespace weft
