// How the runtime reports to this thread's trace sink. With none attached, it costs one branch.
#pragma once

#include <weft/trace.hpp>

namespace weft {

inline bool tracing() {
    return trace_sink != nullptr;
}

inline TraceId trace_id(const void* object) {
    return reinterpret_cast<TraceId>(object);
}

// Adds the time and the worker, and passes the event on. Call it only when tracing.
void send_to_trace(TraceKind kind, const void* subject, TraceId other = 0,
                   std::string_view text = {}, std::source_location where = {});

inline void trace(TraceKind kind, const void* subject, TraceId other = 0) {
    if (tracing()) [[unlikely]] {
        send_to_trace(kind, subject, other);
    }
}

// Shows a call that holds the thread as such in a timeline.
template <class Call>
auto traced_as_blocking(std::string_view name, Call call) {
    if (tracing()) send_to_trace(TraceKind::block, nullptr, 0, name);
    const auto result = call();
    trace(TraceKind::unblock, nullptr);
    return result;
}

}  // namespace weft
