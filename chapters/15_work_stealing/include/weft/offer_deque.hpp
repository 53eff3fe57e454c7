// The forks that a worker has on offer (Chase and Lev's deque).
//
// The owner pushes and takes back at the tail, newest first, like a call stack. Thieves take the
// oldest, which in a tree of forks is the largest. They can meet only over the last offer, and
// settle that with a compare-and-swap on the head. For that, each must announce its move before it
// looks at the other's end: those operations keep the default order, the only one that promises it.
#pragma once

#include <weft/ring.hpp>
#include <weft/sync.hpp>

namespace weft {

class OfferDeque {
public:
    using Index = Ring::Index;

    explicit OfferDeque(Index first_size = 256) : ring_(first_size) {}

    // For the owner.
    void push(Job& offer) {
        const Index tail = own_tail();
        // Acquire: a thief has finished reading the slot that it claimed (see steal).
        ring_.put(head_.load(std::memory_order_acquire), tail, &offer);
        // Release: a thief that sees the new tail also sees the offer (see steal).
        tail_.store(tail + 1, std::memory_order_release);
    }

    // For the owner. Takes back its newest offer; false if that has been stolen, as all older have.
    bool take_back() {
        // exercise 15.7
        const Index last = own_tail() - 1;
        tail_.store(last);
        Index head = head_.load();
        if (head < last) return true;
        const bool won = head == last && head_.compare_exchange_strong(head, last + 1);
        tail_.store(last + 1, std::memory_order_relaxed);  // relaxed: it is empty, so none to see
        return won;
        // exercise end
    }

    // For the owner. take_back, for one that does not remember what it pushed.
    Job* pop() {
        if (size() <= 0) return nullptr;
        const Index last = own_tail() - 1;
        Job* newest = ring_.get(last);
        if (!only_one_thread()) return take_back() ? newest : nullptr;
        tail_.store(last, std::memory_order_relaxed);  // a later thread starts after this
        return newest;
    }

    // For the owner. Relaxed: a stale head only makes it seem larger, and take_back checks.
    [[nodiscard]] Index size() const { return own_tail() - head_.load(std::memory_order_relaxed); }

    // For a thief.
    Job* steal() {
        Index head = head_.load();
        if (head >= tail_.load()) return nullptr;
        Job* offer = ring_.get(head);
        return head_.compare_exchange_strong(head, head + 1) ? offer : nullptr;
    }

private:
    // Relaxed: the owner reads back what it wrote itself.
    [[nodiscard]] Index own_tail() const { return tail_.load(std::memory_order_relaxed); }

    std::atomic<Index> head_ = 0;
    std::atomic<Index> tail_ = 0;
    Ring ring_;
};

// The running worker's deque. It is null where there is nobody to steal.
inline constinit thread_local OfferDeque* offers = nullptr;

}  // namespace weft
