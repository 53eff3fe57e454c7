#include <weft/todo.hpp>

#include <weft/supervisor.hpp>

#include <algorithm>

#include <weft/callback.hpp>
#include <weft/hang_report.hpp>

namespace weft {

TaskEntry& TaskList::add(TaskRecord& task) {
    auto* entry = new TaskEntry(*this, task);
    const std::lock_guard guard(lock_);
    entries_.push_back(*entry);
    return *entry;
}

void TaskList::remove(TaskEntry& entry) {
    const std::lock_guard guard(lock_);
    entries_.remove(entry);
    delete &entry;
}

void TaskList::for_each(const std::function<void(TaskRecord&)>& visit) {
    const std::lock_guard guard(lock_);
    for (TaskEntry* entry = entries_.first(); entry != nullptr; entry = entries_.after(*entry)) {
        visit(entry->task);
    }
}

TaskRecord* TaskList::first() {
    const std::lock_guard guard(lock_);
    return entries_.empty() ? nullptr : &entries_.first()->task;
}

void TaskRecord::join_list() {
    TaskEntry& entry = loop().runtime().supervisor->tasks_of(*this_loop).add(*this);
    const std::lock_guard guard(park_lock_);
    entry_ = &entry;
    notice_wind_down();
}

void TaskRecord::leave_list() {
    std::unique_lock guard(park_lock_);
    TaskEntry* entry = std::exchange(entry_, nullptr);
    guard.unlock();
    entry->list.remove(*entry);
}

void TaskRecord::inspect(const std::function<void(const Wait*)>& look) {
    const std::lock_guard guard(park_lock_);
    look(entry_ != nullptr ? entry_->wait : nullptr);
}

Supervisor::Supervisor(Runtime& runtime) : runtime_(runtime), lists_(runtime.loop_count()) {
    runtime.check_can_run();
    runtime.supervisor = this;
    runtime.keep_going = [this](bool expecting) { return keep_going(expecting); };
}

// A task is still listed only if its wait would not be aborted. It is leaked, never destroyed.
Supervisor::~Supervisor() {
    for (TaskList& list : lists_) {
        while (TaskRecord* task = list.first()) task->leave_list();
    }
    runtime_.supervisor = nullptr;
}

void Supervisor::run(TaskRecord& main) {
    const ListedRun listed([this] { return look_at_tasks(); });
    main_ = &main;
    main.add_listener(*this);
    trace(TraceKind::ready, &main, runtime_.loop().queue_id());
    runtime_.loop().mailbox().post(main);
    try {
        runtime_.run();
    } catch (const UnheardError&) {
        // It has been printed, and the failure of main itself matters more.
        if (hang_report_.empty() && !main.ended_in(FutureState::Ending::error)) throw;
    }
    if (!hang_report_.empty()) throw Stuck(hang_report_);
    if (main.ended_in(FutureState::Ending::cancelled)) {
        throw std::runtime_error("main awaited something that had been cancelled");
    }
}

void Supervisor::for_each_task(const std::function<void(TaskRecord&)>& visit) {
    for (TaskList& list : lists_) list.for_each(visit);
}

// There is only one way to wait, so every task can say what it is waiting for.
std::vector<Sighting> Supervisor::look_at_tasks() {
    std::vector<Sighting> sightings;
    for_each_task([&](TaskRecord& task) {
        Sighting seen{.task = &task, .name = task.name(), .spawned_at = task.origin().spawned_at};
        task.inspect([&](const Wait* wait) {
            if (wait == nullptr) return;
            seen.wait = wait->name();
            seen.waits_at = wait->where();
            seen.awaited = wait->awaited_task();
        });
        sightings.push_back(std::move(seen));
    });
    return sightings;
}

void Supervisor::on_done(FutureState& /*main*/) noexcept {
    wind_down();
}

// Cancels the parked tasks. The others see the flag when they next start or wait.
void Supervisor::wind_down() {
    // exercise 06.8
    // Leave nothing behind (build)
    //
    // `main` has ended. Every other task must now stop, so that its destructors run before `run`
    // returns.
    //
    // A parked task is in the supervisor's list, and `for_each_task(visit)` calls
    // `visit(TaskRecord&)` for each. `task.cancel()` ends its wait with an exception. Cancel only
    // those whose `task.kind()` is `TaskRecord::Kind::independent`; the other kind is chapter 07's,
    // and has a parent to see to it.
    //
    // A task that has never parked is in no list. It stops by itself if it finds the flag
    // `runtime_.winding_down` set, which `set()` does.
    //
    //     ./weft check 06.8      ./weft hint 06.8
    weft::todo();
    // exercise end
}

bool Supervisor::keep_going(bool expecting) {
    const auto has_tasks = [](TaskList& list) { return list.first() != nullptr; };
    if (main_->done() && std::none_of(lists_.begin(), lists_.end(), has_tasks)) return false;
    if (expecting) return true;
    if (attempts_left_-- == 0) return false;
    const TraceScope untraced(nullptr);
    runtime_.loop().mailbox().post(make_callback([this] { get_unstuck(); }, {}));
    return true;
}

// Even a stuck run unwinds its tasks: first by cancelling them, and if their clean-up sticks too,
// by ignoring their shields.
void Supervisor::get_unstuck() {
    if (hang_report_.empty()) {
        hang_report_ = "stuck. Nothing is ready, and no timer or I/O is pending.\n";
        hang_report_ += describe_tasks(look_at_tasks());
    }
    if (!runtime_.winding_down.is_set()) return wind_down();
    for_each_task([](TaskRecord& task) { task.interrupt(/*force=*/true); });
}

}  // namespace weft
