// A worker's own queue, first in, first out, with no lock.
//
// The jobs are those from head up to tail. Only the owner moves the tail. The owner and thieves
// all take from the head: each reads the slots first, and then claims them by moving the head with
// a compare-and-swap. The head never goes back, so each job is claimed exactly once.
#pragma once

#include <algorithm>
#include <array>

#include <weft/pool.hpp>
#include <weft/ring.hpp>
#include <weft/sync.hpp>

namespace weft {

class StealQueue {
public:
    using Index = Ring::Index;
    static constexpr Index most_stolen = 256;

    explicit StealQueue(Index first_size = 256) : ring_(first_size) {}

    // For the owner.
    void push(Job& job) {
        // exercise 15.1 push
        const Index tail = own_tail();
        // Acquire: a thief has finished reading the slots that it claimed (see claim).
        ring_.put(head_.load(std::memory_order_acquire), tail, &job);
        // Release: a thief that sees the new tail also sees the job in its slot (see steal_half).
        tail_.store(tail + 1, std::memory_order_release);
        // exercise end
    }

    // For the owner.
    Job* pop() {
        // exercise 15.1 pop
        Index head = head_.load(std::memory_order_relaxed);  // relaxed: claim checks it
        while (head < own_tail()) {
            Job* job = ring_.get(head);
            if (claim(head, head + 1)) return job;
        }
        return nullptr;
        // exercise end
    }

    // For a thief. Claims the older half, rounded up, and calls `keep(job)` for each, oldest first.
    template <class Keep>
    bool steal_half(Keep keep) {
        // exercise 15.2
        const Index first = head_.load(std::memory_order_relaxed);  // relaxed: claim checks it
        const Index tail = tail_.load(std::memory_order_acquire);   // acquire: see push
        const Index end = first + std::min((tail - first + 1) / 2, most_stolen);
        std::array<Job*, most_stolen> copies;
        for (Index index = first; index < end; ++index) copies[index - first] = ring_.get(index);

        // The owner pops faster than a thief can copy, so settle for what is left of the copies.
        for (Index head = first; head < end;) {
            if (!claim(head, end)) continue;
            for (Index index = head; index < end; ++index) keep(*copies[index - first]);
            return true;
        }
        return false;
        // exercise end
    }

    // For the owner. A job deep in a long queue has left the cache, so ask for it a little early.
    // It may have been stolen and freed, which does a prefetch no harm.
    void prefetch_ahead() const {
        constexpr Index ahead = 12;
        if (size() > ahead) prefetch<2>(ring_.get(taken() + ahead));
    }

    // How many jobs have ever been taken and pushed. Relaxed: to a thief they are only hints.
    [[nodiscard]] Index taken() const { return head_.load(std::memory_order_relaxed); }
    [[nodiscard]] Index pushed() const { return tail_.load(std::memory_order_relaxed); }
    [[nodiscard]] Index size() const { return pushed() - taken(); }

private:
    // Relaxed: the owner reads back what it wrote itself.
    [[nodiscard]] Index own_tail() const { return tail_.load(std::memory_order_relaxed); }

    // Moves the head from `head` to `end`, or else sets `head` to where it really is.
    bool claim(Index& head, Index end) {
        if (only_one_thread()) {
            head_.store(end, std::memory_order_relaxed);  // a later thread starts after this
            return true;
        }
        // Release: the slots were read before the owner can use them again (see push).
        return head_.compare_exchange_weak(head, end, std::memory_order_release,
                                           std::memory_order_relaxed);
    }

    std::atomic<Index> head_ = 0;
    std::atomic<Index> tail_ = 0;
    Ring ring_;
};

}  // namespace weft
