#include <weft/semantics/interpreter.hpp>

namespace weft::semantics {

using scenario::Step;

Interpreter::Interpreter(const scenario::Program& program, Chance& chance, Timers::Storage storage)
    : chance(chance), timers(clock, chance, storage), program_(program), frames_(program.runs) {}

scenario::Result Interpreter::run() {
    Frame& main = frames_.front();
    main.function = &program_.functions[program_.main];
    const Status status = run_loop(main);
    result_.outcome = status == Status::ok ? scenario::Outcome::ok : scenario::Outcome::error;
    result_.total_ms = clock.now;
    return std::move(result_);
}

Status Interpreter::advance(Frame& frame) {
    for (; frame.next < frame.function->body.size(); ++frame.next) {
        const Statement& statement = frame.statement();
        const Status status =
            frame.suspended ? resume(frame, statement) : perform(frame, statement);
        frame.suspended = status == Status::pending;
        if (frame.suspended) return Status::pending;
        leave_statement(frame);
        if (status == Status::ok) continue;
        if (!statement.tried) return end(frame, Status::failed);
        print(frame, scenario::caught_text, statement.line);
    }
    return end(frame, Status::ok);
}

Status Interpreter::perform(Frame& frame, const Statement& statement) {
    arrive(frame);
    switch (statement.op) {
        case Op::print:
            print(frame, statement.text, statement.line);
            return Status::ok;
        case Op::block:
            clock.report(TraceKind::block, running_->task, 0, "block");
            clock.now += statement.ms;
            clock.report(TraceKind::unblock, running_->task);
            return Status::ok;
        case Op::finally:
            frame.finally.push_back(&statement);
            return Status::ok;
        case Op::fail:
            return Status::failed;
        default:
            return begin(frame, statement);
    }
}

void Interpreter::arrive(Frame& frame) {
    result_.steps.push_back({clock.now, frame.id, frame.next});
    for (const std::size_t variable : frame.statement().operands) {
        frame.operands.push_back(&frames_[frame.id + frame.function->origin(variable).run_offset]);
        frame.operands.back()->awaited = true;
    }
}

void Interpreter::leave_statement(Frame& frame) {
    if (frame.timer != nullptr) timers.discard(*std::exchange(frame.timer, nullptr));
    for (Frame* operand : frame.operands) operand->awaited = false;
    frame.operands.clear();
}

Status Interpreter::end(Frame& frame, Status status) {
    leave_statement(frame);
    result_.steps.push_back({clock.now, frame.id, status == Status::ok ? frame.next : Step::left});
    for (; !frame.finally.empty(); frame.finally.pop_back()) {
        print(frame, frame.finally.back()->text, frame.finally.back()->line);
    }
    return frame.status = status;
}

void Interpreter::drop(Frame& frame) {
    if (frame.finished()) return;
    for (Frame* operand : frame.operands) {
        if (operand->task == 0) drop(*operand);
    }
    end(frame, Status::failed);
}

void Interpreter::print(const Frame& frame, std::string_view text, int line) {
    result_.events.push_back({clock.now, std::string(text), line, frame.id});
    clock.report(TraceKind::print, running_->task, line, text);
}

Frame& Interpreter::new_frame(const Frame& caller, const Statement& statement) {
    Frame& frame = frames_[caller.id + statement.run_offset];
    frame.id = caller.id + statement.run_offset;
    frame.function = &program_.functions[statement.function];
    return frame;
}

void Interpreter::make_task(Frame& frame) {
    frame.task = clock.new_id();
    tasks_.push_back(&frame);
    clock.report(TraceKind::spawn, frame.task, running_ != nullptr ? running_->task : 0,
                 frame.function->name);
}

Status Interpreter::run_task(Frame& task) {
    Frame* caller = std::exchange(running_, &task);  // only Node starts one task inside another
    if (caller != nullptr) clock.report(TraceKind::park, caller->task, task.task, "call");
    clock.report(TraceKind::run, task.task);
    const Status status = advance(task);
    if (status == Status::pending) {
        report_park(task);
    } else {
        clock.report(TraceKind::finish, task.task, 0, status == Status::ok ? "ok" : "failed");
    }
    if (caller != nullptr) clock.report(TraceKind::run, caller->task);
    running_ = caller;
    return status;
}

void Interpreter::drop_task(Frame& task) {
    running_ = &task;
    clock.report(TraceKind::run, task.task);
    drop(task);
    clock.report(TraceKind::finish, task.task, 0, "cancelled");
    running_ = nullptr;
}

void Interpreter::report_park(const Frame& task) const {
    const Frame* frame = &task;
    while (frame->operands.size() == 1 && frame->operands[0]->task == 0) frame = frame->operands[0];
    const TraceId awaited = frame->operands.size() == 1 ? frame->operands[0]->task : 0;
    clock.report(TraceKind::park, task.task, awaited, keyword(frame->statement().op));
}

std::vector<Frame*> Interpreter::unfinished_tasks() {
    std::deque<Frame*> unfinished;
    for (Frame* task : tasks_) {
        if (task->finished()) continue;
        const bool first = !unfinished.empty() && chance.pick({Hazard::order_at_exit, clock.now,
                                                               task->function->line}) != 0;
        unfinished.insert(first ? unfinished.begin() : unfinished.end(), task);
    }
    return {unfinished.begin(), unfinished.end()};
}

}  // namespace weft::semantics
