// Follows one request through the runtime's trace.
#pragma once

#include <fmt/format.h>

#include <latch>
#include <string>
#include <vector>

#include <weft/trace.hpp>

namespace weft::demo {

// For a runtime with one loop and one connection.
class SevenSteps : public TraceSink {
public:
    using Kind = TraceKind;

    void record(const TraceEvent& event) override {
        if (timeline_ != nullptr) timeline_->record(event);
        if (event.kind == Kind::io_submit) {
            on_submit(event);
        } else if (event.kind == Kind::io_done && event.id == operation_) {
            note(kind_ == "read" ? "1 bytes arrive" : "5 it completes",
                 fmt::format("io_done    {}, result {}", kind_, static_cast<long>(event.other)));
        } else if (event.kind == Kind::ready && event.id == task_) {
            note(kind_ == "read" ? "2 a task is queued" : "6 the task is queued again", "ready");
        } else if (event.kind == Kind::run && event.id == task_) {
            note(kind_ == "read" ? "3 a worker takes it" : "", "run");
        } else if (event.kind == Kind::park && event.id == task_) {
            if (event.text == "yield") kind_ = "yield";
            note("", fmt::format("park       {}", event.text));
        }
    }

    void print() const {
        for (const std::string& line : lines_) fmt::print("{}\n", line);
    }

    std::latch reading{1};  // opens once the connection's task waits for its request

private:
    void on_submit(const TraceEvent& event) {
        if (task_ == 0 && event.text == "read") {
            task_ = event.other;
            reading.count_down();
        }
        if (event.other != task_) return;
        operation_ = event.id;
        kind_ = event.text;
        if (kind_ == "read") return;
        note(kind_ == "write" ? "7 it answers" : "4 it hands the work off", "io_submit  " + kind_);
        answered_ = answered_ || kind_ == "write";
    }

    // The turn that the task gives up for group commit is no step.
    void note(std::string_view step, std::string_view event) {
        if (answered_) return;
        lines_.push_back(fmt::format("{:<28}{}", kind_ == "yield" ? "" : step, event));
    }

    TraceSink* timeline_ = trace_sink;
    TraceId task_ = 0;
    TraceId operation_ = 0;
    std::string kind_;  // of that operation
    bool answered_ = false;
    std::vector<std::string> lines_;
};

}  // namespace weft::demo
