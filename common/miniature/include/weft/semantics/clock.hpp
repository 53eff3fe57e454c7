// The virtual clock of a model. It moves only when told to, and stamps what the model reports.
#pragma once

#include <weft/scenario/program.hpp>
#include <weft/trace.hpp>

namespace weft::semantics {

using scenario::Millis;

class Clock {
public:
    Millis now = 0;

    TraceId new_id() { return ++last_id_; }

    void report(TraceKind kind, TraceId id, TraceId other = 0, std::string_view text = {}) const {
        if (trace_sink == nullptr) return;
        trace_sink->record({.kind = kind,
                            .id = id,
                            .other = other,
                            .text = text,
                            .at = std::chrono::milliseconds{now},
                            .worker = 0});
    }

private:
    TraceId last_id_ = 0;
};

}  // namespace weft::semantics
