// Says what each live task is waiting for. A given tool: it only reads what the tasks record.
#pragma once

#include <coroutine>
#include <string>

namespace weft {

class Supervisor;
class TaskRecord;

// A line for each task, with where it waits and where it was spawned, and then any cycle.
std::string describe_tasks(Supervisor& supervisor);

// The same for every run that is under way in this process. Any thread may call it.
std::string describe_all_tasks();

// Makes a run known to describe_all_tasks for as long as it lives.
class ListedRun {
public:
    explicit ListedRun(Supervisor& supervisor);
    ListedRun(const ListedRun&) = delete;
    ~ListedRun();

private:
    Supervisor& supervisor_;
};

// The course's programs have one (chapters/programs/watchdog), for a run that is slow but not
// stuck.
class Watchdog {
public:
    virtual ~Watchdog() = default;
    // Stands in for run_frames, so that it can list the running task and time it.
    virtual void resume(TaskRecord& task, std::coroutine_handle<> frame) = 0;
    virtual void count_runs(std::size_t under_way) = 0;
};
inline constinit Watchdog* watchdog = nullptr;  // set before main

}  // namespace weft
