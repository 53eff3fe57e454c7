// A worker's own queue, first in, first out, with no lock.
//
// The jobs are those from head up to tail. Only the owner moves the tail. The owner and thieves
// all take from the head: each reads the slots first, and then claims them by moving the head with
// a compare-and-swap. The head never goes back, so each job is claimed exactly once.
#pragma once

#include <weft/todo.hpp>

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
        // The owner's queue (build)
        //
        // Write the owner's side. `push` fills the next slot with `ring_.put(head, tail, &job)` and
        // publishes it by moving `tail_`; `own_tail()` reads that. The head that it passes must be
        // loaded with acquire. `pop` gives the oldest job, or null. It reads a slot with
        // `ring_.get(index)`, but a thief may want that job too, so it is yours only if
        // `claim(head, head + 1)` is true. A claim that fails updates `head`.
        //
        //     ./weft check 15.1      ./weft hint 15.1
        weft::todo();
        // exercise end
    }

    // For the owner.
    Job* pop() {
        // exercise 15.1 pop
        // Another part of the task above.
        weft::todo();
        // exercise end
    }

    // For a thief. Claims the older half, rounded up, and calls `keep(job)` for each, oldest first.
    template <class Keep>
    bool steal_half(Keep keep) {
        // exercise 15.2
        // Steal half (build)
        //
        // Take the older half of the jobs from `head_` up to `tail_` (load that with acquire),
        // rounded up, and no more than `most_stolen`. Copy them out with `ring_.get(index)` first.
        // Then `claim(head, end)` makes all from `head` up to `end` yours, or fails and updates
        // `head`; try again for what is left. Only then call `keep(job)` for each, oldest first.
        // Return whether you got any.
        //
        //     ./weft check 15.2      ./weft hint 15.2
        weft::todo();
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
