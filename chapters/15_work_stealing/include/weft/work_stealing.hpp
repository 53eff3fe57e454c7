// Each worker has a queue of its own, so it fights with nobody; one that runs out takes half of
// another's, so none is idle while there is work.
#pragma once

#include <deque>

#include <weft/offer_deque.hpp>
#include <weft/steal_queue.hpp>
#include <weft/workers.hpp>

namespace weft {

class WorkStealing : public Workers {
public:
    explicit WorkStealing(WorkerOptions options = {});
    ~WorkStealing() override { close(); }

protected:
    void run_worker(Loop& loop) override;

private:
    // Aligned so that no two workers write to one cache line.
    class alignas(128) LocalQueue final : public Queue {
    public:
        LocalQueue(WorkStealing& runtime, int index) : Queue(runtime, index), runtime_(runtime) {}

        void push(Job& job) override;
        Job* pop() override;
        bool find_work() override;

        OfferDeque forks;

    private:
        Job* pop_oldest();
        void end_burst();
        bool take_from_global();
        bool steal_from(LocalQueue& victim);

        WorkStealing& runtime_;
        StealQueue jobs_;
        OfferDeque burst_;  // not empty only while burst_left_ is above 0
        int burst_left_ = 0;
        int gathering_left_ = 0;
        unsigned pops_ = 0;
    };

    std::deque<LocalQueue> queues_;
};

}  // namespace weft
