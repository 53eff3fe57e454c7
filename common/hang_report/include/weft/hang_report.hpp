// Puts into words what each live task is waiting for.
#pragma once

#include <functional>
#include <optional>
#include <source_location>
#include <string>
#include <vector>

namespace weft {

// What one task was doing when it was looked at.
struct Sighting {
    const void* task = nullptr;  // for comparing only: by now it may have ended
    std::string name;
    std::source_location spawned_at;

    std::optional<std::string> wait;  // the name of its wait, if it is parked
    std::source_location waits_at;
    const void* awaited = nullptr;  // the task that it waits for, if it is one
};

// A line for each task, with where it waits and where it was spawned, and then any cycle.
std::string describe_tasks(const std::vector<Sighting>& tasks);

// The same for every run that is under way in this process. Any thread may call it.
std::string describe_all_tasks();

// Makes a run known to describe_all_tasks for as long as it lives.
class ListedRun {
public:
    using LookAtTasks = std::function<std::vector<Sighting>()>;

    explicit ListedRun(LookAtTasks look);
    ListedRun(const ListedRun&) = delete;
    ~ListedRun();

private:
    LookAtTasks look_;
};

// Told whenever a run starts or ends. It is set before main, if at all.
inline void (*on_count_of_runs)(std::size_t under_way) = nullptr;

}  // namespace weft
