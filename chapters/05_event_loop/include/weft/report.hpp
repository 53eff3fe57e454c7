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

}  // namespace weft
