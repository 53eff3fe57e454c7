// Each worker has a queue of its own, and new tasks are dealt to the workers in turn. Nothing is
// fought over, but a task stays where it was dealt, however long that queue grows.
#pragma once

#include <atomic>
#include <deque>

#include <weft/workers.hpp>

namespace weft {

class RoundRobin : public Workers {
public:
    explicit RoundRobin(WorkerOptions options = {}) : Workers(options, /*loops_share_work=*/false) {
        for (int index = 0; index < options.threads; ++index) {
            add_loop(options.make_driver(), queues_.emplace_back(*this, index));
        }
    }
    ~RoundRobin() override { close(); }

    Loop& home_for_task(Loop& /*here*/) override { return loop(dealt_++ % loop_count()); }

private:
    // Only its owner touches it. Other workers reach it through its loop's mailbox.
    class OwnQueue : public Queue {
    public:
        using Queue::Queue;
        void push(Job& job) override { jobs_.push(job); }
        Job* pop() override { return jobs_.pop(); }
        bool find_work() override { return !jobs_.empty(); }

    private:
        Fifo jobs_;
    };

    std::deque<OwnQueue> queues_;
    std::atomic<std::size_t> dealt_ = 1;  // main went to worker 0
};

}  // namespace weft
