// A scenario on the seven stages that run coroutines: each statement is one call of the runtime.
#include <weft/callback.hpp>
#include <weft/global_queue.hpp>
#include <weft/race.hpp>
#include <weft/round_robin.hpp>
#include <weft/run.hpp>
#include <weft/runner.hpp>
#include <weft/sleep.hpp>
#include <weft/stages.hpp>
#include <weft/timeout.hpp>
#include <weft/when_all.hpp>
#include <weft/work_stealing.hpp>

#include "interpreters.hpp"
#include "transcript.hpp"

namespace weft::runner {
namespace {

using scenario::Function;
using scenario::Op;
using scenario::RunId;
using scenario::Statement;

Coro<> run_function(Transcript& transcript, const Function& function, RunId run);

// The variables of one run of a function.
class Variables {
public:
    Variables(Transcript& transcript, const Function& function, RunId run)
        : transcript_(transcript),
          function_(function),
          run_(run),
          tasks_(function.variables.size()) {}

    Coro<> execute(const Statement& statement) {
        const std::chrono::milliseconds time{statement.ms};
        const std::size_t operand = statement.operands.empty() ? 0 : statement.operands[0];
        switch (statement.op) {
            case Op::sleep:
                co_await sleep(time);
                break;
            case Op::block:
                block(time);
                break;
            case Op::yield:
                co_await yield();
                break;
            case Op::spawn:
                tasks_[statement.variable] = spawn(call(statement.variable));
                break;
            case Op::await:
                if (tasks_[operand].valid()) {
                    co_await tasks_[operand];
                } else {
                    co_await call(operand);
                }
                break;
            case Op::all:
                co_await when_all(children(statement));
                break;
            case Op::race:
                co_await race(children(statement));
                break;
            case Op::timeout:
                co_await timeout(time, child(operand));
                break;
            case Op::cancel:
                tasks_[operand].cancel();
                break;
            default:  // a call is lazy, so making its coroutine can wait until it is needed
                break;
        }
    }

private:
    Coro<> call(std::size_t variable) {
        const Statement& origin = function_.origin(variable);
        const Function& callee = transcript_.program.functions[origin.function];
        Transcript::name_next_task(callee);
        return run_function(transcript_, callee, run_ + origin.run_offset);
    }

    // Calls and tasks may be mixed, so each call is made the task that it would become.
    Future<> child(std::size_t variable) {
        return tasks_[variable].valid() ? tasks_[variable] : as_child(call(variable), {});
    }

    std::vector<Future<>> children(const Statement& statement) {
        std::vector<Future<>> all;
        all.reserve(statement.operands.size());
        for (const std::size_t variable : statement.operands) all.push_back(child(variable));
        return all;
    }

    Transcript& transcript_;
    const Function& function_;
    RunId run_;
    std::vector<Future<>> tasks_;  // empty for a call
};

Coro<> run_function(Transcript& transcript, const Function& function, RunId run) {
    Variables variables(transcript, function, run);
    Activation activation(transcript, function, run);
    while (const Statement* statement = activation.next()) {
        try {
            co_await variables.execute(*statement);
        } catch (...) {
            if (!statement->tried) throw;
            throw_if_cancelled();
            activation.caught(*statement);
        }
    }
}

Coro<> run_main(Transcript& transcript) {
    try {
        co_await run_function(transcript, transcript.program.functions[transcript.program.main], 0);
    } catch (const Failure&) {
        transcript.fail();
    } catch (const TimedOut&) {
        transcript.fail();
    } catch (const Cancelled&) {  // it awaited a task that it had cancelled
        transcript.fail();
    }
}

// A multi-core stage whose workers take turns.
template <class Stage>
class InLockstep : public Stage {
public:
    InLockstep(WorkerOptions options, Lockstep& lockstep)
        : Stage(std::move(options)), lockstep_(lockstep) {
        for (int index = 0; index < workers; ++index) lockstep.admit(&this->loop(index).driver());
        lockstep.next_timer = [this] {
            Time next = never;
            for (int index = 0; index < workers; ++index) {
                next = std::min(next, this->loop(index).timers().next_deadline());
            }
            return next;
        };
    }

private:
    void run_worker(Loop& loop) override {
        lockstep_.enter(&loop.driver());
        Stage::run_worker(loop);
        lockstep_.leave();
    }

    Lockstep& lockstep_;
};

std::unique_ptr<Runtime> runtime_for(std::string_view stage, Pace pace) {
    if (pace.real || !is_multi_core_stage(stage)) {
        return make_runtime(stage, {.threads = workers, .virtual_clock = !pace.real});
    }
    auto clock = std::make_unique<Lockstep>(pace.seed);
    Lockstep& lockstep = *clock;
    // The workers wait in the clock, so a ring or an epoll would never be used.
    WorkerOptions options{workers, [] { return std::make_unique<SleepDriver>(); },
                          std::move(clock)};
    Runtime* runtime = nullptr;
    if (stage == "global-queue") {
        runtime = new InLockstep<GlobalQueue>(std::move(options), lockstep);
    } else if (stage == "round-robin") {
        runtime = new InLockstep<RoundRobin>(std::move(options), lockstep);
    } else {
        runtime = new InLockstep<WorkStealing>(std::move(options), lockstep);
    }
    return std::unique_ptr<Runtime>(runtime);
}

}  // namespace

scenario::Result run_on_loops(const scenario::Program& program, std::string_view stage, Pace pace) {
    const auto runtime = runtime_for(stage, pace);
    Transcript transcript(program, runtime->clock(), dynamic_cast<Lockstep*>(&runtime->clock()));
    runtime->on_error = [&](const std::exception_ptr&, const std::string&) { transcript.fail(); };
    Transcript::name_next_task(program.functions[program.main]);
    run(*runtime, run_main(transcript));
    return transcript.finish();
}

}  // namespace weft::runner
