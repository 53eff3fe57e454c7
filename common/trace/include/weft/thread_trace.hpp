// Lets code without a loop report to a trace sink: each thread is a task, on a worker of its own.
//
//     std::jthread thread{[sink = trace_sink] {
//         const ThreadLane lane{"download", sink};
//         const BlockingCall call{"read"};
//         ...
//     }};
#pragma once

#include <atomic>
#include <chrono>
#include <exception>
#include <source_location>
#include <string_view>
#include <utility>

#include <weft/trace.hpp>

namespace weft {

// Plain threads are numbered from here, clear of any runtime's workers.
inline constexpr int first_plain_thread = 1 << 16;

// Gives this thread a lane in the timeline for as long as it lives. A new thread has no sink, so
// pass it that of the thread that started it. With a null sink nothing is reported.
class ThreadLane {
public:
    explicit ThreadLane(std::string_view name, TraceSink* sink = trace_sink,
                        std::source_location where = std::source_location::current())
        : scope_(sink), outer_(std::exchange(current_, this)) {
        if (sink != nullptr) worker_ = outer_ != nullptr ? outer_->worker_ : next_worker_++;
        report(TraceKind::spawn, name, where);
        report(TraceKind::run, {}, where);
    }
    ThreadLane(const ThreadLane&) = delete;
    ThreadLane& operator=(const ThreadLane&) = delete;
    ~ThreadLane() {
        report(TraceKind::finish, std::uncaught_exceptions() > exceptions_ ? "failed" : "ok", {});
        current_ = outer_;
    }

    // Adds an event to this thread's lane, if it has one.
    static void report(TraceKind kind, std::string_view text, std::source_location where) {
        if (trace_sink == nullptr || current_ == nullptr) return;
        trace_sink->record({.kind = kind,
                            .id = reinterpret_cast<TraceId>(current_),
                            .text = text,
                            .where = where,
                            .at = std::chrono::steady_clock::now().time_since_epoch(),
                            .worker = current_->worker_});
    }

private:
    static inline constinit thread_local const ThreadLane* current_ = nullptr;
    static inline constinit std::atomic<int> next_worker_ = first_plain_thread;

    TraceScope scope_;
    const ThreadLane* outer_;
    int worker_ = no_worker;
    int exceptions_ = std::uncaught_exceptions();
};

// Shows this thread's lane as blocked in the call `name` for as long as it lives.
class BlockingCall {
public:
    explicit BlockingCall(std::string_view name,
                          std::source_location where = std::source_location::current()) {
        ThreadLane::report(TraceKind::block, name, where);
    }
    BlockingCall(const BlockingCall&) = delete;
    BlockingCall& operator=(const BlockingCall&) = delete;
    ~BlockingCall() { ThreadLane::report(TraceKind::unblock, {}, {}); }
};

// Marks on this thread's lane that it has printed `line`.
inline void trace_printed(std::string_view line,
                          std::source_location where = std::source_location::current()) {
    ThreadLane::report(TraceKind::print, line, where);
}

}  // namespace weft
