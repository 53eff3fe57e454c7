// Node in miniature: functions start at once, and resume through the microtask queue.
#include <weft/todo.hpp>

#include <weft/semantics/interpreter.hpp>

#include <algorithm>
#include <memory>

namespace weft::semantics {
namespace {

struct Promise {
    Status status = Status::pending;
    std::vector<Job> reactions;
    bool handled = false;  // it has had a reaction
};

class Node final : public Interpreter {
public:
    Node(const scenario::Program& program, Chance& chance)
        : Interpreter(program, chance, Timers::Storage::list_per_duration),
          promise_of_(program.runs),
          awaited_by_(program.runs) {}

private:
    Status run_loop(Frame& main) override {
        start(main);
        drain_microtasks();
        while (alive_ && !(timers.empty() && immediates_.empty())) {
            if (phases_swap()) immediates_phase();
            timers_phase();
            if (phases_swap()) timers_phase();
            immediates_phase();
        }
        return alive_ ? Status::ok : Status::failed;
    }

    void timers_phase() {
        for (Timer* timer : timers.take_due(alive_ && immediates_.empty())) {
            if (!alive_) return;
            timers.fire(*timer);
            drain_microtasks();
        }
    }

    void immediates_phase() {
        for (Promise* promise : std::exchange(immediates_, {})) {
            if (!alive_) return;
            settle(*promise, Status::ok);
            drain_microtasks();
        }
    }

    void drain_microtasks() {
        // exercise 08.2
        // Drain the microtasks (build)
        //
        // Run microtasks until there are none: `microtasks_` has `empty()`, `size()` and
        // `run_first()`. Then judge the promises that have failed since the last drain, which
        // `rejected_` points to. If one of them is not `handled`, the process dies: set `alive_` to
        // false. Leave `rejected_` empty.
        //
        //     ./weft check 08.2      ./weft hint 08.2
        weft::todo();
        // exercise end
    }

    // Which comes first depends on when the loop last read its clock.
    bool phases_swap() {
        const Timer* timer = timers.overdue();
        return timer != nullptr && !immediates_.empty() &&
               chance.pick({Hazard::yield_and_overdue_timer, clock.now, timer->line}) != 0;
    }

    void settle(Promise& promise, Status status) {
        if (promise.status != Status::pending) return;
        promise.status = status;
        if (status == Status::failed) rejected_.push_back(&promise);
        for (Job& reaction : promise.reactions) microtasks_.push(std::move(reaction));
    }

    void then(Promise& promise, Job reaction) {
        promise.handled = true;
        if (promise.status != Status::pending) return microtasks_.push(std::move(reaction));
        promise.reactions.push_back(std::move(reaction));
    }

    void start(Frame& frame) {
        make_task(frame);
        step(frame);
    }

    void step(Frame& frame) {
        const Status status = run_task(frame);
        if (status != Status::pending) settle(promise_of_[frame.id], status);
    }

    Status begin(Frame& frame, const Statement& statement) override {
        if (statement.starts_a_run()) {
            start(new_frame(frame, statement));
            return Status::ok;
        }
        // Every other statement is an `await`, which suspends even if the promise is settled.
        Promise& promise = promise_for(frame, statement);
        awaited_by_[frame.id] = &promise;
        then(promise, {frame.task, [this, &frame] { step(frame); }});
        return Status::pending;
    }

    Status resume(Frame& frame, const Statement& /*statement*/) override {
        return awaited_by_[frame.id]->status;
    }

    Promise& promise_for(Frame& frame, const Statement& statement) {
        if (statement.op == Op::await) return promise_of_[frame.operands[0]->id];
        Promise& promise = other_promises_.emplace_back();
        if (statement.op == Op::yield) immediates_.push_back(&promise);
        if (statement.op == Op::sleep || statement.op == Op::timeout) {
            const Status status = statement.op == Op::sleep ? Status::ok : Status::failed;
            frame.timer =
                &timers.set(statement, [this, &promise, status] { settle(promise, status); });
        }
        // `all` needs every operand to succeed; `race` and `timeout`, the first that ends.
        auto needed =
            std::make_shared<std::size_t>(statement.op == Op::all ? frame.operands.size() : 1);
        for (const Frame* operand : frame.operands) {
            const auto react = [this, &promise, operand, needed] {
                if (operand->status == Status::failed || --*needed == 0) {
                    settle(promise, operand->status);
                }
            };
            then(promise_of_[operand->id], {.work = react, .name = "reaction"});
        }
        return promise;
    }

    Queue microtasks_{clock};
    std::vector<Promise*> immediates_;
    std::vector<Promise*> rejected_;  // during this drain
    bool alive_ = true;               // until a rejection goes unhandled

    std::vector<Promise> promise_of_;   // by frame
    std::vector<Promise*> awaited_by_;  // by frame
    std::deque<Promise> other_promises_;
};

}  // namespace

scenario::Result run_node(const scenario::Program& program, Chance& chance) {
    if (const Statement* cancel = program.first(Op::cancel)) {
        return {.cannot_run = "JavaScript cannot cancel a promise (line " +
                              std::to_string(cancel->line) + ")"};
    }
    return Node(program, chance).run();
}

}  // namespace weft::semantics
