// asyncio in miniature: a loop of callbacks that runs in turns, with futures and tasks on top.
#include <weft/todo.hpp>

#include <weft/semantics/interpreter.hpp>

#include <algorithm>

namespace weft::semantics {
namespace {

struct Future {
    Status status = Status::pending;
    std::vector<Job> callbacks;
    std::function<bool()> pass_on_cancel;  // if empty, cancelling just fails the future
};

struct Task : Future {
    Future* waits_on = nullptr;  // null after a bare yield
    bool must_cancel = false;    // its next step raises the cancellation
};

struct Gather : Future {
    std::size_t unfinished = 0;
    bool cancelled = false;
};

class Asyncio final : public Interpreter {
public:
    Asyncio(const scenario::Program& program, Chance& chance)
        : Interpreter(program, chance, Timers::Storage::one_queue), task_of_(program.runs) {}

private:
    Status run_loop(Frame& main) override {
        ensure_task(main);
        while (!main.finished()) turn();
        turn(/*may_wait=*/false);  // the callback that stops the loop waits its turn like any other
        cancel_the_rest();
        return main.status;
    }

    void turn(bool may_wait = true) {
        // exercise 08.3
        // One turn of asyncio (build)
        //
        // Write a turn. `timers.take_due(wait)` gives a `Timer*` for each timer that is due; if
        // `wait` is true it first sleeps until the earliest. Sleep only if `may_wait` is true and
        // `ready_` is empty. Queue each with `ready_.push({.work = F, .name = "timer"})`, where the
        // lambda F calls `timers.fire(*timer)`. Then run the jobs that are in `ready_` at that
        // point, and no others. It has `empty()`, `size()` and `run_first()`.
        //
        //     ./weft check 08.3      ./weft hint 08.3
        weft::todo();
        // exercise end
    }

    void cancel_the_rest() {
        const std::vector<Frame*> rest = unfinished_tasks();
        for (const Frame* frame : rest) cancel(task_of_[frame->id]);
        for (const Frame* frame : rest) {
            while (!frame->finished()) turn();
        }
        // Tasks started since then get the few turns of closing down, and the garbage collector.
        const std::vector<Frame*> late = unfinished_tasks();
        if (late.empty()) return;
        const int way = chance.pick(
            {Hazard::task_started_at_exit, clock.now, late.front()->function->line, 0, 3});
        if (way == 0) return;
        for (int count = 0; count < 6; ++count) turn(/*may_wait=*/false);
        if (way == 2)
            std::ranges::for_each(unfinished_tasks(), [this](Frame* f) { drop_task(*f); });
    }

    void finish(Future& future, Status status) {
        if (future.status != Status::pending) return;
        future.status = status;
        for (Job& callback : future.callbacks) ready_.push(std::move(callback));
    }

    void add_done_callback(Future& future, Job callback) {
        if (future.status != Status::pending) return ready_.push(std::move(callback));
        future.callbacks.push_back(std::move(callback));
    }

    // Says whether anything unfinished took the cancellation.
    bool cancel(Future& future) {
        if (future.status != Status::pending) return false;
        if (future.pass_on_cancel) return future.pass_on_cancel();
        finish(future, Status::failed);
        return true;
    }

    Task& ensure_task(Frame& frame) {
        Task& task = task_of_[frame.id];
        if (frame.task != 0) return task;
        make_task(frame);
        task.pass_on_cancel = [this, &task, &frame] {
            clock.report(TraceKind::cancel, frame.task);
            if (task.waits_on == nullptr || !cancel(*task.waits_on)) task.must_cancel = true;
            return true;
        };
        ready_.push(next_step(frame));
        return task;
    }

    Job next_step(Frame& frame) {
        return {frame.task, [this, &frame] { step(frame); }};
    }

    void step(Frame& frame) {
        Task& task = task_of_[frame.id];
        const Future* waited = std::exchange(task.waits_on, nullptr);
        raising_ = std::exchange(task.must_cancel, false) ||
                   (waited != nullptr && waited->status == Status::failed);
        if (raising_ && !frame.suspended) {
            drop_task(frame);
        } else {
            run_task(frame);
        }
        if (frame.finished()) finish(task, frame.status);
    }

    Status begin(Frame& frame, const Statement& statement) override {
        Task& current = task_of_[running_task().id];
        switch (statement.op) {
            case Op::call:
                new_frame(frame, statement);
                return Status::ok;
            case Op::spawn:
                ensure_task(new_frame(frame, statement));
                return Status::ok;
            case Op::cancel:
                cancel(task_of_[frame.operands[0]->id]);
                return Status::ok;
            case Op::all:
                return await(gather(frame.operands));
            case Op::race:
                return await(first_completed(frame.operands));
            case Op::timeout:
                frame.timer = &timers.set(statement, [this, &current] { cancel(current); });
                [[fallthrough]];
            case Op::await:
                if (frame.operands[0]->task == 0) return advance(*frame.operands[0]);
                return await(task_of_[frame.operands[0]->id]);
            default:
                return sleep(frame, statement);  // `yield` is a sleep of 0
        }
    }

    Status resume(Frame& frame, const Statement& statement) override {
        const std::vector<Frame*>& operands = frame.operands;
        if (operands.size() == 1 && operands[0]->task == 0) return advance(*operands[0]);
        if (raising_) return Status::failed;
        if (statement.op != Op::race) return Status::ok;
        return (*std::ranges::find_if(operands, &Frame::finished))->status;
    }

    Status await(Future& future) {
        if (future.status != Status::pending) return future.status;
        task_of_[running_task().id].waits_on = &future;
        add_done_callback(future, next_step(running_task()));
        return Status::pending;
    }

    Status sleep(Frame& frame, const Statement& statement) {
        if (statement.ms == 0) {
            ready_.push(next_step(running_task()));
            return Status::pending;
        }
        Future& future = futures_.emplace_back();
        frame.timer = &timers.set(statement, [this, &future] { finish(future, Status::ok); });
        return await(future);
    }

    Future& gather(const std::vector<Frame*>& operands) {
        Gather& all = gathers_.emplace_back();
        all.unfinished = operands.size();
        all.pass_on_cancel = [this, &all, operands] {
            bool taken = false;
            for (const Frame* operand : operands) taken |= cancel(task_of_[operand->id]);
            all.cancelled |= taken;
            return taken;
        };
        for (Frame* operand : operands) {
            const auto count = [this, &all, operand] {
                if (operand->status == Status::failed) return finish(all, Status::failed);
                if (--all.unfinished == 0) finish(all, all.cancelled ? Status::failed : Status::ok);
            };
            add_done_callback(ensure_task(*operand), {.work = count, .name = "done callback"});
        }
        return all;
    }

    Future& first_completed(const std::vector<Frame*>& operands) {
        Future& first = futures_.emplace_back();
        for (Frame* operand : operands) ensure_task(*operand);
        for (const Frame* operand : operands) {
            const auto decide = [this, &first] { finish(first, Status::ok); };
            add_done_callback(task_of_[operand->id], {.work = decide, .name = "done callback"});
        }
        return first;
    }

    Queue ready_{clock};
    bool raising_ = false;  // this step raises an exception where its task is suspended

    std::vector<Task> task_of_;  // by frame
    std::deque<Future> futures_;
    std::deque<Gather> gathers_;
};

}  // namespace

scenario::Result run_asyncio(const scenario::Program& program, Chance& chance) {
    return Asyncio(program, chance).run();
}

}  // namespace weft::semantics
