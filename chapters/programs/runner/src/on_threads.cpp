// A scenario on the three stages before coroutines. A call is an ordinary call, every wait holds
// its thread, and `spawn` is a call, a new thread, or a job on a pool.
#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <thread>

#include <weft/runner.hpp>
#include <weft/submit.hpp>
#include <weft/thread_trace.hpp>

#include "interpreters.hpp"
#include "transcript.hpp"

namespace weft::runner {
namespace {

using scenario::Function;
using scenario::Op;
using scenario::Program;
using scenario::RunId;
using scenario::Statement;

struct Deadlock {};

// A thread, for as long as it runs main or one spawned function.
struct Lane {
    bool asleep = false;  // until one of its children ends
    std::condition_variable woken;
};

struct Child {
    std::optional<ThreadFuture<>> future;
    std::size_t place = 0;  // 1 for the first run to end, and so on; 0 until it has ended
    bool heard = false;
    Lane lane;
};

class Interpreter {
public:
    Interpreter(const Program& program, std::string_view stage, Pace pace)
        : stage_(stage),
          lockstep_(pace.real ? nullptr : std::make_unique<Lockstep>(pace.seed)),
          clock_(pace.real ? static_cast<Clock&>(real_clock_) : *lockstep_),
          transcript_(program, clock_, lockstep_.get()),
          runs_(program.runs) {}

    scenario::Result run() {
        Child& main = runs_[0];
        if (lockstep_) lockstep_->admit(&main.lane);
        const Function& function = transcript_.program.functions[transcript_.program.main];
        call(main, [&] { run_in_lane(function, 0, sink_); });
        sleep_until(main.lane, [this] { return unfinished_ == 0; });
        if (lockstep_) lockstep_->leave();
        threads_.clear();
        pool_.reset();
        if (deadlocked_) {
            return {.cannot_run = fmt::format(
                        "deadlock: the pool's {} threads both wait for jobs that are still queued",
                        workers)};
        }
        for (const Child& child : runs_) {
            if (!child.heard && failed(child)) transcript_.fail();
        }
        return transcript_.finish();
    }

private:
    void run_in_lane(const Function& function, RunId run, TraceSink* sink) {
        Lane& lane = runs_[run].lane;
        if (lockstep_) lockstep_->enter(&lane);
        Transcript::name_next_task(function);
        const ThreadLane shown(function.name, sink);
        run_function(function, run, lane);
    }

    void run_function(const Function& function, RunId run, Lane& lane) {
        Activation activation(transcript_, function, run);
        while (const Statement* statement = activation.next()) {
            if (statement->starts_a_run()) {
                start(*statement, run + statement->run_offset, lane);
            } else if (statement->op == Op::yield) {
                lockstep_ ? lockstep_->give_way() : std::this_thread::yield();
            } else if (!statement->waits_for_runs()) {
                const BlockingCall shown(keyword(statement->op));
                clock_.block_until(clock_.now() + std::chrono::milliseconds{statement->ms});
            } else {
                try {
                    wait_for(*statement, function, run, lane);
                } catch (const Failure&) {
                    if (!statement->tried) throw;
                    activation.caught(*statement);
                }
            }
        }
    }

    void start(const Statement& statement, RunId run, Lane& parent) {
        const Function& function = transcript_.program.functions[statement.function];
        Child& child = runs_[run];
        if (statement.op == Op::call || stage_ == "blocking") {
            return call(child, [&] { run_function(function, run, parent); });
        }
        const auto work = [this, &function, run] { run_in_lane(function, run, sink_); };
        {
            const std::lock_guard guard(mutex_);
            ++unfinished_;
            queued_.push_back(&child.lane);
            count_in_next();
            child.future = stage_ == "futures" ? submit(*pool_, work) : on_new_thread(work);
        }
        child.future->add_done_callback(
            [this, &child, &parent](const auto& /*future*/) { on_end(child, parent); });
    }

    // A call's failure is kept until it is waited for, as a thread's is.
    void call(Child& child, const std::function<void()>& work) {
        ThreadPromise<> promise;
        child.future = promise.future();
        keep(promise, work);
        const std::lock_guard guard(mutex_);
        child.place = ++ended_;
    }

    ThreadFuture<> on_new_thread(std::function<void()> work) {
        ThreadPromise<> promise;
        ThreadFuture<> future = promise.future();
        threads_.emplace_back([promise = std::move(promise), work = std::move(work)]() mutable {
            keep(promise, work);
        });
        return future;
    }

    static void keep(ThreadPromise<>& promise, const std::function<void()>& work) {
        Outcome<void> outcome;
        outcome.set_from(work);
        promise.set(std::move(outcome));
    }

    // Counts the oldest job as running, if there is a thread for it.
    void count_in_next() {
        const auto started = unfinished_ - queued_.size();
        if (queued_.empty() || (stage_ == "futures" && started == std::size_t{workers})) return;
        ++awake_;
        if (lockstep_) lockstep_->admit(queued_.front());
        queued_.pop_front();
    }

    void on_end(Child& child, Lane& parent) {
        {
            const std::lock_guard guard(mutex_);
            child.place = ++ended_;
            --unfinished_;
            count_in_next();
            wake(parent);
            if (unfinished_ == 0) wake(runs_[0].lane);
            count_out();
        }
        if (lockstep_) lockstep_->leave();
    }

    // `await` is an `all` of one. Whatever is still running afterwards carries on.
    void wait_for(const Statement& statement, const Function& function, RunId run, Lane& lane) {
        std::vector<Child*> operands;
        for (const std::size_t variable : statement.operands) {
            operands.push_back(&runs_[run + function.origin(variable).run_offset]);
        }
        Child* decider = nullptr;
        std::size_t ended_before = 0;
        // Among those that had ended before the wait, the first listed counts as the first to end.
        const auto rank = [&](const Child* child) { return std::max(child->place, ended_before); };
        const auto decided = [&] {
            if (ended_before == 0) ended_before = ended_ + 1;
            bool all_ended = true;
            for (Child* child : operands) {
                all_ended = all_ended && child->place != 0;
                const bool decides =
                    child->place != 0 && (statement.op == Op::race || failed(*child));
                if (decides && (decider == nullptr || rank(child) < rank(decider))) decider = child;
            }
            return decider != nullptr || all_ended;
        };
        const BlockingCall shown(keyword(statement.op));
        sleep_until(lane, decided);
        if (decider == nullptr) return;
        decider->heard = true;
        decider->future->result();
    }

    static bool failed(const Child& child) {
        try {
            if (child.future) child.future->result();
            return false;
        } catch (const Failure&) {
            return true;
        } catch (const Deadlock&) {
            return true;
        }
    }

    // A future's own wait would hide the thread from the clock, and a deadlock from everyone.
    void sleep_until(Lane& lane, const std::function<bool()>& done) {
        std::unique_lock guard(mutex_);
        while (!done()) {
            if (deadlocked_ && &lane != &runs_[0].lane) throw Deadlock{};
            lane.asleep = true;
            count_out();
            if (!lockstep_) {
                lane.woken.wait(guard, [&] { return !lane.asleep; });
            } else if (lane.asleep) {
                guard.unlock();
                lockstep_->wait_for_wake();
                guard.lock();
            }
        }
    }

    void wake(Lane& lane) {
        if (!std::exchange(lane.asleep, false)) return;
        ++awake_;
        lockstep_ ? lockstep_->wake(&lane) : lane.woken.notify_one();
    }

    void count_out() {
        if (--awake_ > 0) return;
        deadlocked_ = true;
        for (Child& child : runs_) wake(child.lane);
    }

    std::string_view stage_;
    RealClock real_clock_;
    std::unique_ptr<Lockstep> lockstep_;  // null in real time
    Clock& clock_;
    Transcript transcript_;
    TraceSink* sink_ = trace_sink;

    std::mutex mutex_;  // guards all that follows
    std::vector<Child> runs_;
    std::deque<Lane*> queued_;    // spawned, and with no thread yet
    std::size_t unfinished_ = 0;  // of those spawned
    std::size_t ended_ = 0;
    int awake_ = 1;  // threads that are not waiting for a child
    bool deadlocked_ = false;
    std::vector<std::jthread> threads_;
    std::optional<ThreadPool> pool_{workers};
};

std::size_t spawns_in(const Program& program, const Function& function) {
    std::size_t count = 0;
    for (const Statement& statement : function.body) {
        if (!statement.starts_a_run()) continue;
        count += spawns_in(program, program.functions[statement.function]);
        if (statement.op == Op::spawn) ++count;
    }
    return count;
}

std::string why_not(const Program& program, std::string_view stage) {
    for (const Op op : {Op::cancel, Op::timeout, Op::race}) {
        const Statement* statement = program.first(op);
        if (statement == nullptr || (op == Op::race && stage != "blocking")) continue;
        return fmt::format("cannot express `{}` (line {}): {}", keyword(op), statement->line,
                           op == Op::race ? "only one thing runs at a time"
                                          : "nothing can stop an ordinary function from outside");
    }
    if (stage != "threads") return {};
    const std::size_t threads = spawns_in(program, program.functions[program.main]);
    if (threads <= most_threads) return {};
    return fmt::format("would start {} threads, and the limit is {}", threads, most_threads);
}

}  // namespace

scenario::Result run_on_threads(const Program& program, std::string_view stage, Pace pace) {
    std::string reason = why_not(program, stage);
    if (!reason.empty()) return {.cannot_run = std::move(reason)};
    return Interpreter(program, stage, pace).run();
}

}  // namespace weft::runner
