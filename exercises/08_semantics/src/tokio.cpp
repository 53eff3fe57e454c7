// Tokio's current_thread runtime in miniature: nothing moves unless it is polled, and a wake-up
// only asks for a poll.
#include <weft/todo.hpp>

#include <weft/semantics/interpreter.hpp>

namespace weft::semantics {
namespace {

constexpr int polls_per_round = 61;   // so that busy tasks cannot starve main and the timers
constexpr int budget_per_poll = 128;  // of finished waits, so that one task cannot starve the rest

struct Task {
    bool woken = false;
    bool aborted = false;
    bool joined = false;      // its handle has given up the result
    Frame* waiter = nullptr;  // the task that polled its handle
};

class Tokio final : public Interpreter {
public:
    Tokio(const scenario::Program& program, Chance& chance)
        : Interpreter(program, chance, Timers::Storage::one_queue), task_of_(program.runs) {}

private:
    Status run_loop(Frame& main) override {
        make_task(main);
        wake(main);
        while (true) {
            if (!main_.empty()) main_.run_first();
            if (main.finished()) break;
            int polls = 0;
            for (; polls < polls_per_round && !run_queue_.empty(); ++polls) run_queue_.run_first();
            const bool idle = polls < polls_per_round && main_.empty() && yielded_.empty();
            for (Timer* timer : timers.take_due(idle)) timers.fire(*timer);
            for (Frame* task : std::exchange(yielded_, {})) wake(*task);
        }
        for (Frame* task : unfinished_tasks()) drop_task(*task);
        return main.status;
    }

    void wake(Frame& task) {
        if (task.finished() || std::exchange(task_of_[task.id].woken, true)) return;
        Queue& queue = task.id == 0 ? main_ : run_queue_;
        queue.push({task.task, [this, &task] { poll_task(task); }});
    }

    void poll_task(Frame& frame) {
        Task& task = task_of_[frame.id];
        task.woken = false;
        budget_ = budget_per_poll;
        over_budget_ = false;
        if (task.aborted) {
            drop_task(frame);
        } else {
            run_task(frame);
        }
        if (over_budget_) wake(frame);
        // A handle is dropped with the statement that waits for it, and then wakes nobody.
        if (frame.finished() && frame.awaited && task.waiter != nullptr) wake(*task.waiter);
    }

    Status begin(Frame& frame, const Statement& statement) override {
        Frame& current = running_task();
        switch (statement.op) {
            case Op::call:
                new_frame(frame, statement);
                return Status::ok;
            case Op::spawn:
                spawn(new_frame(frame, statement));
                return Status::ok;
            case Op::cancel:
                abort(*frame.operands[0]);
                return Status::ok;
            case Op::yield:
                yielded_.push_back(&current);
                return Status::pending;
            case Op::sleep:
            case Op::timeout:
                frame.timer = &timers.set(statement, [this, &current] { wake(current); });
                [[fallthrough]];
            default:
                return resume(frame, statement);  // the first poll is like any other
        }
    }

    Status resume(Frame& frame, const Statement& statement) override {
        const Status status = poll_statement(frame, statement);
        if (status == Status::pending) return status;
        for (Frame* operand : frame.operands) {
            if (operand->task == 0) drop(*operand);
        }
        return status;
    }

    Status poll_statement(Frame& frame, const Statement& statement) {
        const bool fired = frame.timer != nullptr && frame.timer->state == Timer::State::fired;
        if (statement.op == Op::yield) return Status::ok;
        if (statement.op == Op::sleep) return spend_budget(fired ? Status::ok : Status::pending);

        // exercise 08.4
        // Poll a statement (build)
        //
        // Poll an `await`, `all`, `race` or `timeout`. Go through `frame.operands` in order;
        // `poll(*operand)` gives `Status::pending`, `ok` or `failed`. A failure decides any
        // statement. A success decides it too, unless `statement.op` is `Op::all`, which needs
        // every one. Return the deciding status at once. If nothing decides, the statement is
        // pending, or has failed if its time limit has `fired`.
        //
        //     ./weft check 08.4      ./weft hint 08.4
        weft::todo();
        // exercise end
    }

    Status poll(Frame& operand) {
        if (operand.task == 0) return operand.finished() ? operand.status : advance(operand);
        Task& task = task_of_[operand.id];
        if (task.joined) return operand.status;
        task.waiter = &running_task();
        const Status status = spend_budget(operand.status);
        task.joined = status != Status::pending;
        return status;
    }

    Status spend_budget(Status status) {
        over_budget_ = budget_ == 0;
        if (over_budget_) return Status::pending;
        if (status != Status::pending) --budget_;
        return status;
    }

    void spawn(Frame& frame) {
        make_task(frame);
        wake(frame);
    }

    void abort(Frame& frame) {
        if (frame.finished()) return;
        clock.report(TraceKind::cancel, frame.task);
        task_of_[frame.id].aborted = true;
        wake(frame);
    }

    Queue main_{clock};  // main is no task of the run queue: it gets one poll a round
    Queue run_queue_{clock};
    std::vector<Frame*> yielded_;
    int budget_ = 0;
    bool over_budget_ = false;
    std::vector<Task> task_of_;  // by frame
};

}  // namespace

scenario::Result run_tokio(const scenario::Program& program, Chance& chance) {
    return Tokio(program, chance).run();
}

}  // namespace weft::semantics
