// The slots of a queue that one thread writes and others read. An index counts up for ever and is
// wrapped only here, so no two jobs ever have the same one.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <vector>

#include <weft/job.hpp>

namespace weft {

class Ring {
public:
    using Index = std::int64_t;

    // `size` is a power of two.
    explicit Ring(Index size) : newest_(std::make_unique<Slots>(size, nullptr)) {
        current_.store(newest_.get());
    }

    // For the owner. It grows if the jobs from `head` up to `tail` already fill it.
    void put(Index head, Index tail, Job* job) {
        if (tail - head > newest_->mask) grow(head, tail);
        newest_->put(tail, job);
    }

    // For any thread, once it has seen the queue's tail pass `index`.
    [[nodiscard]] Job* get(Index index) const {
        // Acquire: a new ring is seen with the jobs that were copied into it (see grow).
        return current_.load(std::memory_order_acquire)->get(index);
    }

private:
    // Relaxed: the queue's head and tail order these. They are atomic only because a slow thief may
    // read a slot that is being used again; it then fails to claim what it read, and drops it.
    struct Slots {
        Slots(Index size, std::unique_ptr<Slots> before)
            : mask(size - 1), jobs(size), outgrown(std::move(before)) {}
        void put(Index index, Job* job) {
            jobs[index & mask].store(job, std::memory_order_relaxed);
        }
        [[nodiscard]] Job* get(Index index) const {
            return jobs[index & mask].load(std::memory_order_relaxed);
        }

        const Index mask;
        std::vector<std::atomic<Job*>> jobs;
        std::unique_ptr<Slots> outgrown;  // kept, since a thief may still be reading it
    };

    [[gnu::noinline]] void grow(Index head, Index tail) {
        const Index size = 2 * (newest_->mask + 1);
        newest_ = std::make_unique<Slots>(size, std::move(newest_));
        for (Index index = head; index < tail; ++index) {
            newest_->put(index, newest_->outgrown->get(index));
        }
        current_.store(newest_.get(), std::memory_order_release);  // release: see get
    }

    std::unique_ptr<Slots> newest_;
    std::atomic<Slots*> current_;
};

}  // namespace weft
