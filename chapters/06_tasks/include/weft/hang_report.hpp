// Says what each live task is waiting for. A given tool: it only reads what the tasks record.
#pragma once

#include <string>

namespace weft {

class Supervisor;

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

}  // namespace weft
