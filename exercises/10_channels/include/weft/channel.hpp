// A bounded queue between tasks, for any number of senders and receivers. A sender waits while it
// is full, which slows a producer to the pace of its consumer.
#pragma once

#include <weft/todo.hpp>

#include <memory>

#include <weft/channel_state.hpp>

namespace weft {

struct ChannelClosed : std::runtime_error {
    ChannelClosed() : std::runtime_error("sent on a closed channel") {}
};

template <class T>
class [[nodiscard("send does nothing until it is awaited")]] Send : public Wait {
public:
    Send(ChannelState<T>& channel, T&& message) : channel_(channel) {
        sender_.message.emplace(std::move(message));
    }

    bool await_ready() {
        throw_if_cancelled();
        const std::lock_guard guard(channel_.lock);
        return channel_.try_send(sender_.message) && carry_on();
    }
    void await_resume() const {
        Wait::await_resume();
        if (!sender_.message) return;
        throw_if_cancelled();  // whoever closed it may have been cancelled just before this task
        throw ChannelClosed();
    }
    [[nodiscard]] std::string name() const override { return "send"; }

private:
    bool enlist() noexcept override {
        const std::lock_guard guard(channel_.lock);
        if (channel_.try_send(sender_.message)) return false;
        sender_.wait = this;
        channel_.senders.push_back(sender_);
        return true;
    }
    bool abort() noexcept override {
        const std::lock_guard guard(channel_.lock);
        // exercise 10.4 send
        // Cancel without losing a message (build)
        //
        // A task that is parked on a channel has been cancelled. The lock is held. Return true if
        // the wait is undone and the task may unwind. Return false if it has been woken already,
        // and so must see its result.
        //
        // A sender is still waiting if `sender_.is_linked()`, in the list `channel_.senders`. A
        // receiver is still waiting unless `receiver_.served`, in the list `channel_.receivers`. A
        // list has `remove(item)`.
        //
        //     ./weft check 10.4      ./weft hint 10.4
        weft::todo();
        // exercise end
    }

    ChannelState<T>& channel_;
    ParkedSender<T> sender_;
};

template <class T>
class [[nodiscard("receive does nothing until it is awaited")]] Receive : public Wait {
public:
    explicit Receive(ChannelState<T>& channel) : channel_(channel) {}

    bool await_ready() {
        throw_if_cancelled();
        const std::lock_guard guard(channel_.lock);
        return try_receive() && carry_on();
    }
    std::optional<T> await_resume() {
        Wait::await_resume();
        if (!receiver_.message) return std::nullopt;
        return std::move(*receiver_.message);
    }
    [[nodiscard]] std::string name() const override { return "receive"; }

private:
    bool try_receive() {
        if (!channel_.can_receive()) return false;
        channel_.receive(receiver_.message);
        return true;
    }
    bool enlist() noexcept override {
        const std::lock_guard guard(channel_.lock);
        if (try_receive()) return false;
        receiver_.wait = this;
        channel_.receivers.push_back(receiver_);
        return true;
    }
    bool abort() noexcept override {
        const std::lock_guard guard(channel_.lock);
        // exercise 10.4 receive
        // Another part of the task above.
        weft::todo();
        // exercise end
    }

    ChannelState<T>& channel_;
    ParkedReceiver<T> receiver_;
};

// Copies refer to the same channel, so pass it by value. A task keeps its copy while it waits.
template <class T>
class Channel {
public:
    // With a capacity of 0, each sender waits for a receiver.
    explicit Channel(std::size_t capacity) : state_(std::make_shared<ChannelState<T>>(capacity)) {}
    Channel(const Channel&) = default;  // and no move, so that a channel is never empty
    Channel& operator=(const Channel&) = default;

    // Throws ChannelClosed if the channel is closed first. Then, or if it is cancelled, the
    // message was not sent.
    Send<T> send(T message) const { return {*state_, std::move(message)}; }
    // Gives nothing once the channel is closed and what was buffered has been received.
    Receive<T> receive() const { return Receive<T>(*state_); }

    // These two never wait. try_send gives the message back if the channel is full or closed.
    [[nodiscard]] std::optional<T> try_send(T message) const {
        std::optional<T> unsent(std::move(message));
        const std::lock_guard guard(state_->lock);
        state_->try_send(unsent);
        return unsent;
    }
    [[nodiscard]] std::optional<T> try_receive() const {
        std::optional<T> message;
        const std::lock_guard guard(state_->lock);
        if (state_->can_receive()) state_->receive(message);
        return message;
    }

    // Wakes everyone who waits. Closing twice is harmless.
    void close() const {
        const std::lock_guard guard(state_->lock);
        state_->close();
    }
    [[nodiscard]] bool closed() const {
        const std::lock_guard guard(state_->lock);
        return state_->closed();
    }
    [[nodiscard]] std::size_t size() const {
        const std::lock_guard guard(state_->lock);
        return state_->size();
    }

    [[nodiscard]] ChannelState<T>& state() const { return *state_; }

private:
    std::shared_ptr<ChannelState<T>> state_;
};

}  // namespace weft
