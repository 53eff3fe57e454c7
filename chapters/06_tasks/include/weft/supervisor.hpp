// Keeps track of a run's live tasks, and decides when the run is over or stuck.
#pragma once

#include <deque>

#include <weft/task_record.hpp>

namespace weft {

// Nothing can ever wake main. The message lists what each task waits for.
struct Stuck : std::runtime_error {
    using std::runtime_error::runtime_error;
};

class TaskList;
struct Sighting;

// Most tasks end without waiting, so a task joins a list only when it first parks.
struct TaskEntry : Link<TaskEntry>, Pooled {
    TaskEntry(TaskList& in, TaskRecord& of) : list(in), task(of) {}

    TaskList& list;
    TaskRecord& task;
    Wait* wait = nullptr;  // guarded by the task's lock
};

// One for each loop. The alignment is for chapter 14, where each has a thread.
class alignas(64) TaskList {
public:
    TaskEntry& add(TaskRecord& task);
    void remove(TaskEntry& entry);
    // No task can end while `visit` is looking at it.
    void for_each(const std::function<void(TaskRecord&)>& visit);
    TaskRecord* first();

private:
    Lock lock_;
    List<TaskEntry> entries_;
};

class Supervisor : private Listener {
public:
    explicit Supervisor(Runtime& runtime);
    Supervisor(const Supervisor&) = delete;
    ~Supervisor() override;

    // Runs until `main` has ended and every other task has unwound.
    void run(TaskRecord& main);

    TaskList& tasks_of(const Loop& loop) { return lists_[loop.index()]; }

private:
    void for_each_task(const std::function<void(TaskRecord&)>& visit);
    std::vector<Sighting> look_at_tasks();
    void on_done(FutureState& main) noexcept override;
    void wind_down();
    bool keep_going(bool expecting);
    void get_unstuck();

    Runtime& runtime_;
    std::deque<TaskList> lists_;
    TaskRecord* main_ = nullptr;
    std::string hang_report_;
    int attempts_left_ = 100;
};

}  // namespace weft
