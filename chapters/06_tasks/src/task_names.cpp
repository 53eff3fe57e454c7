// How a task is named in reports and timelines.
#include <weft/function_name.hpp>
#include <weft/task_record.hpp>

namespace weft {

std::string TaskRecord::name() const {
    return function_name(origin().function.function_name());
}

void TaskRecord::trace_spawn() {
    send_to_trace(TraceKind::spawn, this, trace_id(running.task), name(), origin().spawned_at);
}

void Wait::throw_no_task() const {
    throw Misuse(name() + " was awaited outside a task: start the coroutine with weft::run");
}

}  // namespace weft
