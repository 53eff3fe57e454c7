// What a loop runs, and the queue in which it waits its turn.
#pragma once

#include <deque>

namespace weft {

class Job {
public:
    virtual ~Job() = default;

    virtual void run() noexcept = 0;
    // Called instead of run when the loop has stopped for good.
    virtual void discard() noexcept {}
};

// Jobs in the order in which they came.
class Fifo {
public:
    void push(Job& job) { jobs_.push_back(&job); }
    Job* pop() {
        if (jobs_.empty()) return nullptr;
        Job* job = jobs_.front();
        jobs_.pop_front();
        return job;
    }
    [[nodiscard]] bool empty() const { return jobs_.empty(); }

private:
    std::deque<Job*> jobs_;
};

// Chapters 14 and 15 implement this anew. Only the loop's own thread calls it.
class ReadyQueue {
public:
    virtual ~ReadyQueue() = default;

    virtual void push(Job& job) = 0;
    virtual Job* pop() = 0;  // null when it is empty
    // The queue is empty: sleeps until there may be work. False means that the run is over.
    virtual bool wait_for_work() = 0;
    // Whether all loops use this one queue, for timelines.
    [[nodiscard]] virtual bool is_shared() const { return false; }
};

}  // namespace weft
