#include <weft/callback.hpp>

#include <fmt/format.h>

#include <weft/runtime.hpp>

namespace weft {

Callback::Callback(std::source_location where) : where_(where) {
    if (tracing()) send_to_trace(TraceKind::spawn, static_cast<Job*>(this), 0, "callback", where);
}

void Callback::run() noexcept {
    bool failed = false;
    try {
        call();
    } catch (...) {
        failed = true;
        this_loop->runtime().report(
            std::current_exception(),
            fmt::format("the callback from {}:{}", where_.file_name(), where_.line()));
    }
    if (tracing()) {
        send_to_trace(TraceKind::finish, static_cast<Job*>(this), 0, failed ? "failed" : "ok");
    }
    delete this;
}

void Callback::expire() noexcept {
    this_loop->push(*this);
}

Time now() {
    return Loop::current("now").clock().now();
}

void block(Delay delay, std::source_location where) {
    Clock& clock = Loop::current("block").clock();
    if (tracing()) send_to_trace(TraceKind::block, nullptr, 0, "block", where);
    clock.block_until(delay.after(clock.now()));
    trace(TraceKind::unblock, nullptr);
}

void print(std::string_view line, std::source_location where) {
    if (tracing()) send_to_trace(TraceKind::print, nullptr, 0, line, where);
    fmt::print("{}\n", line);
    std::fflush(stdout);
}

void print_timed(std::string_view line, std::source_location where) {
    if (tracing()) send_to_trace(TraceKind::print, nullptr, 0, line, where);
    const TraceScope untraced(nullptr);  // a timeline has an axis for the time
    print(fmt::format("{:.1f}s {}", std::chrono::duration<double>(now()).count(), line));
}

}  // namespace weft
