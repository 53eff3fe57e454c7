// The inside of a channel: a bounded buffer, and the senders and receivers that are parked on it.
//
// A message is handed over under the lock, to or from the waiter that has waited longest. So a
// waiter is either still in its list, and can be aborted with nothing lost, or has succeeded.
#pragma once

#include <weft/todo.hpp>

#include <optional>
#include <vector>

#include <weft/task_record.hpp>

namespace weft {

template <class T>
struct ParkedSender : Link<ParkedSender<T>> {
    std::optional<T> message;  // empty once it has been taken
    Wait* wait = nullptr;
};

template <class T>
struct ParkedReceiver : Link<ParkedReceiver<T>> {
    std::optional<T> message;  // stays empty if the channel closes
    Wait* wait = nullptr;
    Flag* decided = nullptr;  // a select's receivers share this, so that only one is served
    bool served = false;
};

// Every function is called with `lock` held.
template <class T>
class ChannelState {
public:
    explicit ChannelState(std::size_t capacity) : capacity_(capacity) {}
    // A task that is woken may drop the channel while its waker, on another thread, is still
    // inside.
    ~ChannelState() { const std::lock_guard guard(lock); }

    // False if the sender has to wait. On a closed channel the message stays where it is.
    bool try_send(std::optional<T>& message) {
        // exercise 10.2
        // Send, or say that you cannot (build)
        //
        // The lock is held, and `message` holds a value. Return false if the sender must wait, and
        // true if not. Leave `message` empty (`message.reset()`) if it was sent, and untouched if
        // it was not.
        //
        // - If the channel is `closed_`, it is not sent, and there is nothing to wait for.
        // - `next_receiver()` takes the longest-waiting receiver out of its list, or gives null.
        //   Give it the value with `receiver->message.emplace(...)`, and wake it with
        //   `receiver->wait->wake()`.
        // - `push(std::move(*message))` adds to the buffer, which holds `size_` messages and may
        //   hold `capacity_`.
        //
        //     ./weft check 10.2      ./weft hint 10.2
        weft::todo();
        // exercise end
    }

    [[nodiscard]] bool can_receive() const { return size_ > 0 || !senders.empty() || closed_; }

    // Only if can_receive. `message` stays empty once the channel is closed and drained.
    void receive(std::optional<T>& message) {
        // exercise 10.3 receive
        // Receive, and close (build)
        //
        // `receive` puts the oldest message into `message`, if there is one. The buffer holds
        // `size_` messages: `pop_into(message)` takes its oldest, and `push(value)` adds one.
        // `senders.pop_front()` takes the longest-waiting sender out of its list, or gives null. If
        // a sender is parked, this receive lets it finish: move its value from `*sender->message`
        // to where it belongs, `reset()` that optional to say that it was sent, and call
        // `sender->wait->wake()`. With a capacity of 0, the buffer is always empty.
        //
        // `close` sets `closed_`, and wakes everyone who is parked. Take receivers out with
        // `next_receiver()`. Touch no message: a waiter tells from its own what has happened.
        //
        //     ./weft check 10.3      ./weft hint 10.3
        weft::todo();
        // exercise end
    }

    void close() {
        // exercise 10.3 close
        // Another part of the task above.
        weft::todo();
        // exercise end
    }

    [[nodiscard]] bool closed() const { return closed_; }
    [[nodiscard]] std::size_t size() const { return size_; }

    Lock lock;
    List<ParkedSender<T>> senders;
    List<ParkedReceiver<T>> receivers;
    std::uint64_t last_selected = 0;  // lets a select take its channels in turn

private:
    ParkedReceiver<T>* next_receiver() {
        while (ParkedReceiver<T>* receiver = receivers.pop_front()) {
            if (receiver->decided != nullptr && !receiver->decided->claim()) continue;
            receiver->served = true;
            return receiver;
        }
        return nullptr;
    }

    // The ring grows as it is needed, so a large capacity costs nothing until it is used.
    void push(T&& message) {
        if (size_ == ring_.size()) grow();
        slot(size_++).emplace(std::move(message));
    }
    void pop_into(std::optional<T>& message) {
        message.emplace(std::move(*slot(0)));
        slot(0).reset();
        ++first_;
        --size_;
    }
    [[gnu::noinline]] void grow() {
        std::vector<std::optional<T>> larger(ring_.empty() ? 1 : 2 * ring_.size());
        for (std::size_t i = 0; i < size_; ++i) larger[i].emplace(std::move(*slot(i)));
        ring_ = std::move(larger);
        first_ = 0;
    }
    std::optional<T>& slot(std::size_t index) {
        return ring_[(first_ + index) & (ring_.size() - 1)];
    }

    const std::size_t capacity_;
    std::vector<std::optional<T>> ring_;  // its size is a power of two
    std::size_t first_ = 0;
    std::size_t size_ = 0;
    bool closed_ = false;
};

}  // namespace weft
