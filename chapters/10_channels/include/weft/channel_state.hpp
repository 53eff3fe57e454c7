// The inside of a channel: a bounded buffer, and the senders and receivers that are parked on it.
//
// A message is handed over under the lock, to or from the waiter that has waited longest. So a
// waiter is either still in its list, and can be aborted with nothing lost, or has succeeded.
#pragma once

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
        if (closed_) return true;
        if (ParkedReceiver<T>* receiver = next_receiver()) {
            receiver->message.emplace(std::move(*message));
            receiver->wait->wake();
        } else if (size_ < capacity_) {
            push(std::move(*message));
        } else {
            return false;
        }
        message.reset();
        return true;
        // exercise end
    }

    [[nodiscard]] bool can_receive() const { return size_ > 0 || !senders.empty() || closed_; }

    // Only if can_receive. `message` stays empty once the channel is closed and drained.
    void receive(std::optional<T>& message) {
        // exercise 10.3 receive
        if (size_ > 0) pop_into(message);
        ParkedSender<T>* sender = senders.pop_front();
        if (sender == nullptr) return;
        if (message) {
            push(std::move(*sender->message));  // into the place that has just come free
        } else {
            message.emplace(std::move(*sender->message));
        }
        sender->message.reset();
        sender->wait->wake();
        // exercise end
    }

    void close() {
        // exercise 10.3 close
        closed_ = true;
        while (ParkedReceiver<T>* receiver = next_receiver()) receiver->wait->wake();
        while (ParkedSender<T>* sender = senders.pop_front()) sender->wait->wake();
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
