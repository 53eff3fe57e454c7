// Every worker takes its jobs from one queue. No worker is idle while a job waits, but each push
// and each pop fights for the same mutex.
#pragma once

#include <deque>

#include <weft/workers.hpp>

namespace weft {

class GlobalQueue : public Workers {
public:
    explicit GlobalQueue(WorkerOptions options = {}) : Workers(options, /*loops_share_work=*/true) {
        for (int index = 0; index < options.threads; ++index) {
            add_loop(options.make_driver(), views_.emplace_back(*this, index));
        }
    }
    ~GlobalQueue() override { close(); }

private:
    // One worker's view of the one queue.
    class View : public Queue {
    public:
        View(GlobalQueue& runtime, int index) : Queue(runtime, index), jobs_(runtime.global_) {}
        void push(Job& job) override { jobs_.push(job); }
        Job* pop() override { return jobs_.pop(); }
        bool find_work() override { return !jobs_.empty(); }
        [[nodiscard]] bool is_shared() const override { return true; }

    private:
        SharedQueue& jobs_;
    };

    std::deque<View> views_;
};

}  // namespace weft
