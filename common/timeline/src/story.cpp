#include "story.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include <weft/function_name.hpp>
#include <weft/terminal.hpp>

#include "text.hpp"

namespace weft::timeline {
namespace {

using std::chrono::nanoseconds;
constexpr int nobody = -1;

// Where a span that has not ended yet is kept.
struct OpenSpan {
    int list = nobody;
    std::size_t index = 0;
};

struct Task {
    State state = State::none;
    bool started = false;
    bool ended = false;
    int worker = 0;       // where it runs, or last ran
    int caller = nobody;  // the task that is running it inline
    Place place;
    OpenSpan in_panel;
};

struct Namesakes {
    int total = 0;
    int so_far = 0;
};

// A timer or an I/O operation.
struct Pending {
    int task = nobody;
    std::string name;
    OpenSpan in_panel;
};

// A thread outside the runtime may have no clock to read, and then reports the time 0.
nanoseconds start_of(const Recording& recording) {
    for (const Event& event : recording.events) {
        if (event.worker != no_worker) return event.at;
    }
    return recording.events.front().at;
}

// Goes through the events once. Each handler updates the story and returns that step's sentence.
class Teller {
public:
    explicit Teller(const Recording& recording)
        : recording_(recording),
          end_(static_cast<int>(recording.events.size())),
          start_(start_of(recording)) {}

    Story tell() && {
        find_workers();
        find_namesakes();
        for (const Event& event : recording_.events) take(event);
        return std::move(story_);
    }

private:
    void find_workers();
    void find_namesakes();
    void take(const Event& event);
    std::string handle(const Event& event, const std::string& text);

    std::string spawn(const Event& event);
    std::string ready(const Event& event, const std::string& queue_name);
    std::string run(const Event& event);
    std::string park(const Event& event, const std::string& wait);
    std::string finish(const Event& event, const std::string& outcome);
    std::string steal(const Event& event);
    std::string block(const Event& event, const std::string& call);
    std::string print(const Event& event, const std::string& line);
    std::string begin_pending(const Event& event, int task, const std::string& what);
    std::string end_pending(const Event& event);

    int add_task(TraceId id, const std::string& name);
    int task_for(TraceId id);
    int running_task(const Event& event);
    int timer_owner(const Event& event);
    void become(int task, State state, const std::string& label = {}, int panel = nobody);
    void leave_worker(int task);
    void mark(int task, Mark::Kind kind, const std::string& text);
    void focus(int task);

    int panel(const std::string& title);
    int running_panel(int worker);
    int queue_panel(TraceId queue);
    OpenSpan join(int panel, State state, std::string label);
    void leave(OpenSpan& member);

    [[nodiscard]] int now() const { return static_cast<int>(story_.steps.size()) - 1; }
    [[nodiscard]] std::string name(int task) const {
        return task == nobody ? "the program" : story_.tasks[task].name;
    }
    [[nodiscard]] nanoseconds since_start(nanoseconds at) const { return at - start_; }

    const Recording& recording_;
    const int end_;
    const nanoseconds start_;
    Story story_;
    bool has_queues_ = false;
    std::vector<Task> tasks_;
    std::map<TraceId, int> task_by_id_;
    std::map<TraceId, Pending> timers_;
    std::map<TraceId, Pending> operations_;
    std::map<int, int> worker_lanes_;    // by worker
    std::map<int, int> running_on_;      // by worker
    std::map<int, int> last_parked_on_;  // by worker
    std::map<std::string, std::string> short_names_;
    std::map<std::string, Namesakes> namesakes_;
    std::map<std::string, int> panels_;
};

// Plain threads have no queues, and a loop has one worker: neither needs lanes for its workers.
void Teller::find_workers() {
    for (const Event& event : recording_.events) {
        const bool queued = event.kind == TraceKind::ready || event.kind == TraceKind::steal;
        has_queues_ |= queued;
        if (queued && event.other != shared_queue) worker_lanes_[static_cast<int>(event.other)];
        if (event.kind == TraceKind::run || event.kind == TraceKind::steal) {
            worker_lanes_[event.worker];
        }
    }
    worker_lanes_.erase(no_worker);
    if (!has_queues_ || worker_lanes_.size() < 2) worker_lanes_.clear();
    for (auto& [worker, lane] : worker_lanes_) {
        lane = static_cast<int>(story_.workers.size());
        story_.workers.push_back({.name = fmt::format("worker {}", worker)});
        running_panel(worker);
        queue_panel(static_cast<TraceId>(worker));
    }
    if (worker_lanes_.empty()) running_panel(0);
}

// Tasks that share a name are numbered, from the first on.
void Teller::find_namesakes() {
    for (const Event& event : recording_.events) {
        if (event.kind != TraceKind::spawn) continue;
        const auto [entry, fresh] = short_names_.try_emplace(event.kept_text);
        if (fresh) entry->second = printable(function_name(event.kept_text));
        ++namesakes_[entry->second].total;
    }
}

void Teller::take(const Event& event) {
    // Two threads may report in another order than the one in which they read the clock.
    const nanoseconds before = story_.steps.empty() ? nanoseconds{} : story_.steps.back().at;
    Step& step = story_.steps.emplace_back(Step{.at = std::max(before, since_start(event.at))});
    if (recording_.source.text.empty()) {
        step.place = {event.where.file_name(), event.where.line()};
    } else if (event.kind == TraceKind::print) {
        step.place.line = static_cast<unsigned>(event.other);
    }
    step.sentence = handle(event, event.kind == TraceKind::spawn ? "" : printable(event.kept_text));
}

std::string Teller::handle(const Event& event, const std::string& text) {
    switch (event.kind) {
        case TraceKind::spawn:
            return spawn(event);
        case TraceKind::ready:
            return ready(event, text);
        case TraceKind::run:
            return run(event);
        case TraceKind::park:
            return park(event, text);
        case TraceKind::finish:
            return finish(event, text);
        case TraceKind::cancel:
            mark(task_for(event.id), Mark::Kind::cancel, "asked to stop");
            return name(task_for(event.id)) + " is asked to stop.";
        case TraceKind::steal:
            return steal(event);
        case TraceKind::timer_set:
            return begin_pending(event, timer_owner(event),
                                 "timer for " + time_text(since_start(nanoseconds(event.other))));
        case TraceKind::io_submit:
            return begin_pending(event, event.other == 0 ? nobody : task_for(event.other), text);
        case TraceKind::timer_fire:
        case TraceKind::timer_cancel:
        case TraceKind::io_done:
            return end_pending(event);
        case TraceKind::block:
        case TraceKind::unblock:
            return block(event, text);
        case TraceKind::print:
            return print(event, text);
    }
    return {};
}

std::string Teller::spawn(const Event& event) {
    const int parent = event.other == 0 ? nobody : task_for(event.other);
    const int task = add_task(event.id, short_names_[event.kept_text]);
    focus(task);
    if (parent == nobody) return name(task) + " is created.";
    return fmt::format("{} spawns {}.", name(parent), name(task));
}

std::string Teller::ready(const Event& event, const std::string& queue_name) {
    const int task = task_for(event.id);
    const char* how = !tasks_[task].started                  ? "has not started yet: it joins"
                      : tasks_[task].state == State::running ? "gives way, and goes back to"
                                                             : "can go on: it joins";
    const int queue = queue_name.empty() ? queue_panel(event.other) : panel(queue_name);
    leave_worker(task);
    become(task, State::ready, {}, queue);
    return fmt::format("{} {} the {}.", name(task), how, story_.panels[queue].title);
}

std::string Teller::run(const Event& event) {
    const int task = task_for(event.id);
    const int worker = event.worker;
    leave_worker(task);
    const int caller = std::exchange(running_on_.try_emplace(worker, nobody).first->second, task);
    if (caller != nobody) become(caller, State::waiting, "calls " + name(task));
    tasks_[task].caller = caller;
    tasks_[task].worker = worker;
    become(task, State::running);

    const char* verb = std::exchange(tasks_[task].started, true) ? "resumes" : "starts";
    if (caller != nobody) return fmt::format("{} {} inside {}.", name(task), verb, name(caller));
    if (worker_lanes_.empty()) return fmt::format("{} {}.", name(task), verb);
    return fmt::format("{} {} on worker {}.", name(task), verb, worker);
}

std::string Teller::park(const Event& event, const std::string& wait) {
    const int task = task_for(event.id);
    const std::string awaited = event.other == 0 ? "" : name(task_for(event.other));
    leave_worker(task);
    last_parked_on_[event.worker] = task;
    become(task, State::waiting, awaited.empty() ? wait : "awaits " + awaited);
    if (!awaited.empty()) return fmt::format("{} suspends until {} ends.", name(task), awaited);
    return fmt::format("{} suspends{}{}.", name(task), wait.empty() ? "" : " in ", wait);
}

std::string Teller::finish(const Event& event, const std::string& outcome) {
    const int task = task_for(event.id);
    leave_worker(task);
    become(task, State::none);
    tasks_[task].ended = true;
    if (outcome.empty() || outcome == "ok") return name(task) + " finishes.";
    mark(task, Mark::Kind::failure, outcome);
    return fmt::format("{} ends: {}.", name(task), outcome);
}

std::string Teller::steal(const Event& event) {
    const int task = task_for(event.id);
    const int thief = event.worker;
    const int victim = static_cast<int>(event.other);
    const char* how = event.other == shared_queue ? "" : "stolen";
    become(task, State::ready, how, queue_panel(static_cast<TraceId>(thief)));
    if (!worker_lanes_.contains(victim) || !worker_lanes_.contains(thief)) {
        return fmt::format("Worker {} takes {} from the shared queue.", thief, name(task));
    }
    story_.workers[worker_lanes_[thief]].marks.push_back(
        {Mark::Kind::steal, now(), "steals " + name(task), worker_lanes_[victim]});
    return fmt::format("Worker {} steals {} from worker {}.", thief, name(task), victim);
}

std::string Teller::block(const Event& event, const std::string& call) {
    const int task = running_task(event);
    const bool begins = event.kind == TraceKind::block;
    if (task != nobody) become(task, begins ? State::blocking : State::running, call);
    if (!begins) return fmt::format("The call returns, and {} goes on.", name(task));
    return fmt::format("{} makes the blocking call “{}”, so its thread can do nothing else.",
                       name(task), call);
}

std::string Teller::print(const Event& event, const std::string& line) {
    const int task = running_task(event);
    if (task != nobody) mark(task, Mark::Kind::print, line);
    story_.output.push_back({.from = now(), .to = end_, .label = line});
    return fmt::format("{} prints “{}”.", name(task), shorten(line, 80));
}

std::string Teller::begin_pending(const Event& event, int task, const std::string& what) {
    const bool timer = event.kind == TraceKind::timer_set;
    Pending& pending = (timer ? timers_ : operations_)[event.id];
    const int list = panel(timer ? "timers" : "pending I/O");
    leave(pending.in_panel);
    pending = {task, what, join(list, State::none, fmt::format("{}: {}", name(task), what))};
    focus(task);
    return fmt::format("{} {} {}.", name(task), timer ? "sets a" : "starts I/O:", what);
}

std::string Teller::end_pending(const Event& event) {
    Pending& pending = (event.kind == TraceKind::io_done ? operations_ : timers_)[event.id];
    leave(pending.in_panel);
    focus(pending.task);
    const std::string owner = name(pending.task);
    if (event.kind == TraceKind::timer_fire) return "The timer that " + owner + " set is due.";
    if (event.kind == TraceKind::timer_cancel)
        return "The timer that " + owner + " set is dropped.";
    return fmt::format("The {} that {} started completes, with the result {}.", pending.name, owner,
                       static_cast<std::intptr_t>(event.other));
}

int Teller::add_task(TraceId id, const std::string& name) {
    Namesakes& namesakes = namesakes_[name];
    const std::string number = namesakes.total == 1 ? "" : fmt::format(" #{}", ++namesakes.so_far);
    story_.tasks.push_back({.name = (name.empty() ? "task" : name) + number});
    tasks_.emplace_back();
    return task_by_id_[id] = static_cast<int>(tasks_.size()) - 1;
}

// A task that began before the recording did has no spawn event.
int Teller::task_for(TraceId id) {
    const auto found = task_by_id_.find(id);
    return found != task_by_id_.end() ? found->second : add_task(id, "");
}

int Teller::running_task(const Event& event) {
    const auto named = task_by_id_.find(event.id);
    if (named != task_by_id_.end() && !tasks_[named->second].ended) return named->second;
    const auto running = running_on_.find(event.worker);
    return running == running_on_.end() ? nobody : running->second;
}

// A loop sets the timer of a sleep just after the sleeper has parked.
int Teller::timer_owner(const Event& event) {
    const int running = running_task({{.worker = event.worker}});
    const auto parked = last_parked_on_.find(event.worker);
    return running == nobody && parked != last_parked_on_.end() ? parked->second : running;
}

// Every change of state comes through here, so lanes and panels cannot disagree.
void Teller::become(int task, State state, const std::string& label, int panel) {
    const auto change = [&](Lane& lane, State next, const std::string& text) {
        if (!lane.spans.empty() && lane.spans.back().to == end_) lane.spans.back().to = now();
        if (next != State::none) lane.spans.push_back({next, now(), end_, text});
    };
    Task& changed = tasks_[task];
    change(story_.tasks[task], state, label);
    const bool on_worker = state >= State::blocking;
    if (worker_lanes_.contains(changed.worker) && (on_worker || changed.state >= State::blocking)) {
        Lane& lane = story_.workers[worker_lanes_[changed.worker]];
        change(lane, on_worker ? state : State::none, name(task));
    }
    changed.state = state;

    leave(changed.in_panel);
    if (on_worker) panel = running_panel(changed.worker);
    if (state == State::waiting) panel = this->panel("waiting");
    if (panel != nobody) {
        changed.in_panel = join(panel, state, name(task) + (label.empty() ? "" : ": ") + label);
    }
    story_.steps.back().drawn = true;
    focus(task);
}

void Teller::leave_worker(int task) {
    const auto running = running_on_.find(tasks_[task].worker);
    if (running == running_on_.end() || running->second != task) return;
    const Place place = story_.steps.back().place;
    become(task, State::none);
    running->second = std::exchange(tasks_[task].caller, nobody);
    if (running->second == nobody) return;
    story_.steps.back().place = {};  // that line is not the caller's
    become(running->second, State::running);
    story_.steps.back().place = place;
}

void Teller::mark(int task, Mark::Kind kind, const std::string& text) {
    story_.tasks[task].marks.push_back({kind, now(), text});
    story_.steps.back().drawn = true;
    focus(task);
}

// Makes this step one of `task`. An event that names no line shows where the task last was.
void Teller::focus(int task) {
    Step& step = story_.steps.back();
    step.task = task;
    if (task == nobody) return;
    if (step.place.line != 0) tasks_[task].place = step.place;
    step.place = tasks_[task].place;
}

int Teller::panel(const std::string& title) {
    const auto [found, fresh] = panels_.try_emplace(title, static_cast<int>(panels_.size()));
    if (fresh) story_.panels.push_back({.title = title});
    return found->second;
}

int Teller::running_panel(int worker) {
    if (!has_queues_) return panel("threads");
    return panel(worker_lanes_.empty() ? "running" : fmt::format("on worker {}", worker));
}

int Teller::queue_panel(TraceId queue) {
    if (worker_lanes_.empty()) return panel("ready queue");
    return panel(queue == shared_queue ? "shared queue" : fmt::format("queue of worker {}", queue));
}

OpenSpan Teller::join(int panel, State state, std::string label) {
    std::vector<Span>& members = story_.panels[panel].members;
    members.push_back({state, now(), end_, std::move(label)});
    return {panel, members.size() - 1};
}

void Teller::leave(OpenSpan& member) {
    if (member.list != nobody) story_.panels[member.list].members[member.index].to = now();
    member = {};
}

}  // namespace

Story tell(const Recording& recording) {
    Story story = Teller{recording}.tell();
    // These come last, in this order, so that two runs side by side look alike.
    for (const char* title : {"timers", "pending I/O", "waiting"}) {
        const auto found = std::ranges::find(story.panels, title, &Panel::title);
        if (found != story.panels.end()) std::rotate(found, found + 1, story.panels.end());
    }
    story.title = printable(recording.title);
    story.source = recording.source;
    if (recording.dropped > 0) {
        story.cut = fmt::format("Cut after {} events; {} more were not kept.", story.steps.size(),
                                recording.dropped);
    }
    return story;
}

}  // namespace weft::timeline
