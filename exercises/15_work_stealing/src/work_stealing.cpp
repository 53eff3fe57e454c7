#include <weft/todo.hpp>

#include <weft/work_stealing.hpp>

#include <weft/wait.hpp>

namespace weft {
namespace {

// A worker's own queue comes first, but never for so long that the global one starves.
constexpr unsigned pops_between_global_looks = 64;

// A queue of more jobs than this no longer fits in the cache (see push).
constexpr StealQueue::Index long_queue = 1024;
constexpr int longest_burst = 256;
constexpr int longest_gathering = 64;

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

// In a long queue, a job's memory has left the cache by the time that its turn comes, and a tree of
// tasks unfolds whole before any of it ends. So each job from a long queue starts a burst, in which
// the jobs that it makes ready run newest first. The burst is bounded, so the queue still moves.
void WorkStealing::LocalQueue::push(Job& job) {
    const bool in_burst = burst_left_ > 0 && (running.task != nullptr || running.ending);
    if (!in_burst || burst_.size() >= burst_left_) return jobs_.push(job);
    // A joiner that the first job wakes most likely wants the next jobs' results too. If a few of
    // those run first, it gathers them all in one turn, and need not park for each.
    const bool first_joiner = running.ending && burst_left_ == longest_burst && burst_.size() == 0;
    gathering_left_ = first_joiner ? longest_gathering : 0;
    burst_.push(job);
}

Job* WorkStealing::LocalQueue::pop() {
    if (gathering_left_ > 0) {
        --gathering_left_;
        if (Job* next = pop_oldest()) return next;
    }
    if (burst_left_ > 0) {
        Job* newest = burst_.pop();
        if (newest != nullptr && --burst_left_ == 0) end_burst();
        if (newest != nullptr) return newest;
    }
    burst_left_ = jobs_.size() > long_queue ? longest_burst : 0;
    return pop_oldest();
}

void WorkStealing::LocalQueue::end_burst() {
    while (Job* job = burst_.pop()) jobs_.push(*job);
}

Job* WorkStealing::LocalQueue::pop_oldest() {
    jobs_.prefetch_ahead();
    // exercise 15.4
    // Nobody answers the door (debug)
    //
    // While a few tasks keep yielding, a job that another thread has posted never runs. Mend this
    // `pop_oldest`, so that the worker's own queue still comes first. `take_from_global()` moves
    // one job to the back of `jobs_`. You have the counter `pops_` and the constant
    // `pops_between_global_looks`.
    //
    //     ./weft check 15.4      ./weft hint 15.4
    if (jobs_.size() == 0) take_from_global();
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
    // Where to look (build)
    //
    // This worker has run dry. Return true as soon as it has a job: look at its own `jobs_.size()`,
    // then try `take_from_global()`, then `steal_from(queue)` on each OTHER queue of
    // `runtime_.queues_`, which has `size()` and `[]`. Its own number is `loop().index()`. Start
    // with the next worker after it, and go round.
    //
    //     ./weft check 15.3      ./weft hint 15.3
    weft::todo();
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
    if (has_waiting_job(victim.jobs_) && victim.jobs_.steal_half(keep)) return true;
    Job* from_burst = victim.burst_.steal();
    if (from_burst != nullptr) keep(*from_burst);
    return from_burst != nullptr;
}

}  // namespace weft
