#include <weft/report.hpp>

#include <weft/loop.hpp>

namespace weft {

void send_to_trace(TraceKind kind, const void* subject, TraceId other, std::string_view text,
                   std::source_location where) {
    TraceEvent event{kind, trace_id(subject), other, text, where};
    if (this_loop != nullptr) {
        event.at = this_loop->clock().now();
        event.worker = this_loop->index();
    }
    trace_sink->record(event);
}

}  // namespace weft
