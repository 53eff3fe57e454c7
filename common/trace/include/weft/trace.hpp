// What a runtime reports about a run, for timelines and watchdogs to listen to.
#pragma once

#include <chrono>
#include <cstdint>
#include <source_location>
#include <string_view>
#include <utility>

namespace weft {

// Names a task, callback, timer or operation. It is an address, so it may be used again once its
// owner has ended.
using TraceId = std::uintptr_t;

enum class TraceKind : std::uint8_t {
    spawn,         // `id` is new. `text`: its name. `other`: its parent, or 0. `where`: the spawn
    ready,         // `id` joins a queue. `other`: that queue's worker, or `shared_queue`
    run,           // `worker` takes `id` from a queue and runs it
    park,          // `id` suspends. `text`: the wait's name. `other`: the task awaited, or 0
    finish,        // `id` ends. `text`: "ok", "failed" or "cancelled"
    cancel,        // `id` is asked to stop
    steal,         // `id` moves to the queue of `worker`. `other`: the worker that held it
    timer_set,     // timer `id` is set by the running task. `other`: its deadline, in nanoseconds
    timer_fire,    // timer `id` is due
    timer_cancel,  // timer `id` is taken back
    io_submit,     // operation `id` is started by task `other`. `text`: its kind, such as "read"
    io_done,       // operation `id` completes. `other`: its result, as a signed number
    block,         // the running task holds its thread in a blocking call, named by `text`
    unblock,       // that call returns
    print,         // the running task prints the line `text`
};

inline constexpr TraceId shared_queue = ~TraceId{0};
inline constexpr int no_worker = -1;

struct TraceEvent {
    TraceKind kind{};
    TraceId id = 0;
    TraceId other = 0;
    std::string_view text{};  // valid during the call only; a name may be a whole C++ signature
    std::source_location where{};
    std::chrono::nanoseconds at{};  // on the runtime's clock, real or virtual
    int worker = no_worker;         // the reporting thread; `no_worker` is one outside the runtime
};

class TraceSink {
public:
    virtual ~TraceSink() = default;

    // Called from any thread, perhaps under one of the runtime's locks: it must not call back.
    virtual void record(const TraceEvent& event) = 0;
};

// Where this thread reports, if anywhere. A runtime hands it on to the workers that it starts.
inline constinit thread_local TraceSink* trace_sink = nullptr;

// Sends this thread's events to `sink` for as long as it lives.
class TraceScope {
public:
    explicit TraceScope(TraceSink* sink) : outer_(std::exchange(trace_sink, sink)) {}
    TraceScope(const TraceScope&) = delete;
    TraceScope& operator=(const TraceScope&) = delete;
    ~TraceScope() { trace_sink = outer_; }

private:
    TraceSink* outer_;
};

}  // namespace weft
