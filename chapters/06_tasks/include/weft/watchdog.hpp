// Watches for a run that is slow but not stuck. The course's programs have one
// (chapters/programs/watchdog).
#pragma once

#include <coroutine>

namespace weft {

class TaskRecord;

class Watchdog {
public:
    virtual ~Watchdog() = default;
    // Stands in for run_frames, so that it can list the running task and time it.
    virtual void resume(TaskRecord& task, std::coroutine_handle<> frame) = 0;
};
inline constinit Watchdog* watchdog = nullptr;  // set before main

}  // namespace weft
