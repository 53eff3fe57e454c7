#include "transcript.hpp"

#include <weft/loop.hpp>
#include <weft/thread_trace.hpp>

namespace weft::runner {
namespace {

using scenario::Function;
using scenario::Millis;
using scenario::Op;
using scenario::Program;
using scenario::Result;
using scenario::RunId;
using scenario::Statement;

constinit thread_local std::string_view next_task_name;
constinit thread_local int printing_line = 0;

}  // namespace

Transcript::Transcript(const Program& scenario, Clock& clock, Lockstep* lockstep)
    : program(scenario),
      clock_(clock),
      lockstep_(lockstep),
      scope_(timeline_ != nullptr ? static_cast<TraceSink*>(this) : nullptr) {}

Millis Transcript::now() {
    return std::chrono::floor<std::chrono::milliseconds>(clock_.now()).count();
}

void Transcript::step(RunId run, std::size_t next) {
    if (lockstep_ != nullptr) lockstep_->maybe_give_way();
    const std::lock_guard guard(mutex_);
    result_.steps.push_back({now(), run, next});
}

void Transcript::print(RunId run, int line, std::string_view text) {
    printing_line = line;
    if (this_loop == nullptr) {
        trace_printed(text);
    } else if (tracing()) {
        send_to_trace(TraceKind::print, nullptr, 0, text);
    }
    const std::lock_guard guard(mutex_);
    result_.events.push_back({now(), std::string(text), line, run});
}

void Transcript::fail() {
    const std::lock_guard guard(mutex_);
    result_.outcome = scenario::Outcome::error;
}

Result Transcript::finish() {
    result_.total_ms = now();
    return std::move(result_);
}

void Transcript::name_next_task(const Function& function) {
    next_task_name = function.name;
}

void Transcript::record(const TraceEvent& event) {
    TraceEvent shown = event;
    shown.where = {};
    shown.at = clock_.now();
    const std::lock_guard guard(mutex_);
    if (event.kind == TraceKind::spawn) shown.text = task_names_[event.id] = next_task_name;
    if (event.kind == TraceKind::park && event.other != 0) shown.text = task_names_[event.other];
    if (event.kind == TraceKind::print) shown.other = printing_line;
    timeline_->record(shown);
}

Activation::~Activation() {
    if (!returned_) transcript_.step(run_, scenario::Step::left);
    for (; !finals_.empty(); finals_.pop_back()) {
        transcript_.print(run_, finals_.back()->line, finals_.back()->text);
    }
}

const Statement* Activation::next() {
    while (true) {
        transcript_.step(run_, next_);
        returned_ = next_ == function_.body.size();
        if (returned_) return nullptr;
        const Statement& statement = function_.body[next_++];
        if (statement.op == Op::print) {
            transcript_.print(run_, statement.line, statement.text);
        } else if (statement.op == Op::finally) {
            finals_.push_back(&statement);
        } else if (statement.op == Op::fail) {
            throw Failure();
        } else {
            return &statement;
        }
    }
}

void Activation::caught(const Statement& statement) {
    transcript_.print(run_, statement.line, scenario::caught_text);
}

}  // namespace weft::runner
