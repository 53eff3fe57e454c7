#include <weft/work_stealing.hpp>

namespace weft {
namespace {

// A worker's own queue comes first, but never for so long that the global one starves.
constexpr unsigned pops_between_global_looks = 64;

// Moving a job to another core costs about this much, so one whose owner gets to it sooner stays.
constexpr Duration patience = std::chrono::microseconds{5};

// Whether a job that is in the queue now is still there a moment later.
bool has_waiting_job(const StealQueue& queue) {
    const StealQueue::Index pushed = queue.pushed();
    if (queue.taken() >= pushed) return false;
    const auto end = std::chrono::steady_clock::now() + patience;
    while (std::chrono::steady_clock::now() < end) continue;
    return queue.taken() < pushed;
}

}  // namespace

WorkStealing::WorkStealing(WorkerOptions options) : Workers(options, /*loops_share_work=*/true) {
    for (int index = 0; index < options.threads; ++index) {
        add_loop(options.make_driver(), queues_.emplace_back(*this, index));
    }
}

void WorkStealing::run_worker(Loop& loop) {
    if (loop_count() > 1) offers = &queues_[loop.index()].forks;
    loop.run();
    offers = nullptr;
}

Job* WorkStealing::LocalQueue::pop() {
    jobs_.prefetch();
    // exercise 15.4
    if (++pops_ % pops_between_global_looks == 0) take_from_global();
    return jobs_.pop();
    // exercise end
}

bool WorkStealing::LocalQueue::take_from_global() {
    Job* job = runtime_.global_.pop();
    if (job == nullptr) return false;
    trace(TraceKind::steal, job, shared_queue);
    jobs_.push(*job);
    return true;
}

// Each thief starts with its neighbour, so that they do not all rob the same worker.
bool WorkStealing::LocalQueue::find_work() {
    // exercise 15.3
    if (jobs_.size() > 0 || take_from_global()) return true;
    const std::size_t count = runtime_.queues_.size();
    for (std::size_t step = 1; step < count; ++step) {
        if (steal_from(runtime_.queues_[(loop().index() + step) % count])) return true;
    }
    return false;
    // exercise end
}

bool WorkStealing::LocalQueue::steal_from(LocalQueue& victim) {
    const auto keep = [&](Job& job) {
        trace(TraceKind::steal, &job, victim.loop().index());
        jobs_.push(job);
    };
    if (Job* offer = victim.forks.steal()) {
        if (tracing()) send_to_trace(TraceKind::spawn, offer, 0, "fork");  // unseen until now
        keep(*offer);
        return true;
    }
    return has_waiting_job(victim.jobs_) && victim.jobs_.steal_half(keep);
}

}  // namespace weft
