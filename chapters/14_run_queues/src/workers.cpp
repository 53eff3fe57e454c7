#include <weft/workers.hpp>

#include <fmt/format.h>
#include <sched.h>

#include <algorithm>
#include <latch>
#include <thread>

#include <weft/errors.hpp>

namespace weft {
namespace {

// A watcher's naps start short, since work comes in bursts, and grow, since each costs CPU.
constexpr Duration shortest_nap = std::chrono::microseconds{50};
constexpr Duration longest_nap = std::chrono::microseconds{800};

int checked_count(int threads) {
    if (threads >= 1 && threads <= Workers::most_threads) return threads;
    throw Misuse(
        fmt::format("a runtime takes 1 to {} threads, not {}", Workers::most_threads, threads));
}

}  // namespace

int core_count() {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}

Workers::Workers(WorkerOptions& options, bool loops_share_work)
    : Runtime(std::move(options.clock), loops_share_work),
      idle_(*this, checked_count(options.threads), /*keep_watch=*/loops_share_work) {}

void Workers::run_loops() {
    // No loop runs until every thread has started, so that a failure to start one loses nothing.
    std::latch started(1);
    bool all_started = false;
    std::vector<std::jthread> threads;
    try {
        for (std::size_t index = 1; index < loop_count(); ++index) {
            threads.emplace_back([&, index, sink = trace_sink] {
                const TraceScope scope(sink);
                started.wait();
                if (all_started) run_worker(loop(index));
            });
        }
    } catch (...) {
        started.count_down();
        throw;
    }
    all_started = true;
    started.count_down();
    run_worker(loop());
}

void Workers::post(Job& job) {
    if (!loops_share_work()) return Runtime::post(job);
    trace(TraceKind::ready, &job, shared_queue);
    idle_.announce([&] { global_.push(job); });
}

bool Workers::wait_for_work(Queue& queue) {
    Loop& own = queue.loop();
    idle_.stop_working(own.index());
    // Its own I/O comes before other workers' jobs, which would have to change cores.
    const bool own_io_first = own.driver().has_io_pending() && global_.empty();
    if (!own_io_first && look_around(queue)) {
        own.check_io();
    } else {
        Duration nap = shortest_nap;
        do {
            const auto rest = idle_.lie_down(own.index(), own.driver().has_io_pending());
            if (rest == IdleWorkers::Rest::stop) return false;
            own.sleep(rest == IdleWorkers::Rest::nap ? clock().now() + nap : never);
            idle_.get_up(own.index());
            own.collect_work();
            nap = std::min(2 * nap, longest_nap);
        } while (!look_around(queue));
    }
    idle_.start_working(own.index());
    return true;
}

// Another worker may be held by a blocking call, so an idle one fires its timers for it.
bool Workers::look_around(Queue& queue) {
    if (queue.find_work()) return true;
    if (!loops_share_work()) return false;
    int fired = 0;
    for (std::size_t index = 0; index < loop_count(); ++index) {
        fired += loop(index).timers().fire_due(clock());
    }
    return fired > 0;
}

void Workers::nudge(int worker) {
    loop(worker).mailbox().nudge();
}

bool Workers::all_asleep(bool io_pending) {
    // Remotes before mail: one that has just gone left its mail first.
    bool expecting = has_remotes() || io_pending;
    for (std::size_t index = 0; index < loop_count(); ++index) {
        if (loop(index).mailbox().has_mail()) return true;
        expecting = expecting || loop(index).timers().next_deadline() != never;
    }
    return !global_.empty() || keep_going(expecting);
}

}  // namespace weft
