#include <weft/hang_report.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <vector>

#include <weft/supervisor.hpp>

namespace weft {
namespace {

constexpr std::size_t most_lines = 50;

constinit std::mutex runs_mutex;
std::vector<Supervisor*> runs;

struct Line {
    std::string name;
    std::string state = "is running or ready";
    std::string places;
    const TaskRecord* task = nullptr;  // for comparing only: by now it may have ended
    const TaskRecord* awaited = nullptr;
    std::size_t count = 1;
};

std::string place(std::source_location where) {
    return fmt::format("{}:{}", where.file_name(), where.line());
}

Line line_for(TaskRecord& task) {
    Line line{.name = task.name(), .task = &task};
    task.inspect([&](const Wait* wait) {
        if (wait == nullptr) return;
        line.awaited = wait->awaited_task();
        line.state = (line.awaited != nullptr ? "waits for " : "waits in ") + wait->name();
        line.places = "at " + place(wait->where()) + ", ";
    });
    line.places += "spawned at " + place(task.origin().spawned_at);
    return line;
}

// A task awaits at most one other, so follow each trail until it ends or meets itself.
std::string describe_cycle(const std::vector<Line>& lines) {
    std::map<const TaskRecord*, const Line*> unvisited;
    for (const Line& line : lines) unvisited[line.task] = &line;
    for (const Line& start : lines) {
        std::vector<const Line*> trail;
        const TaskRecord* next = start.task;
        while (auto found = unvisited.extract(next)) {
            trail.push_back(found.mapped());
            next = found.mapped()->awaited;
        }
        const auto first = std::find_if(trail.begin(), trail.end(),
                                        [next](const Line* line) { return line->task == next; });
        if (first == trail.end()) continue;
        std::string text = "These wait for each other in a cycle: ";
        for (auto step = first; step != trail.end(); ++step) text += (*step)->name + " -> ";
        return text + (*first)->name + "\n";
    }
    return "";
}

// A thousand tasks that wait alike make one line.
std::vector<Line> merge_alike(const std::vector<Line>& lines) {
    std::vector<Line> merged;
    std::map<std::string, std::size_t> seen;
    for (const Line& line : lines) {
        const auto [entry, is_new] =
            seen.emplace(line.name + line.state + line.places, merged.size());
        if (is_new) {
            merged.push_back(line);
        } else {
            ++merged[entry->second].count;
        }
    }
    return merged;
}

std::string table_of(std::vector<Line> lines) {
    const std::size_t left_out = lines.size() - std::min(lines.size(), most_lines);
    lines.resize(lines.size() - left_out);
    std::size_t name_width = 0;
    std::size_t state_width = 0;
    for (Line& line : lines) {
        if (line.count > 1) line.name += fmt::format(" (x{})", line.count);
        name_width = std::max(name_width, line.name.size());
        state_width = std::max(state_width, line.state.size());
    }
    std::string text;
    for (const Line& line : lines) {
        text += fmt::format("  {:{}}  {:{}}  {}\n", line.name, name_width, line.state, state_width,
                            line.places);
    }
    return left_out > 0 ? text + fmt::format("  and {} more\n", left_out) : text;
}

}  // namespace

std::string describe_tasks(Supervisor& supervisor) {
    std::vector<Line> lines;
    supervisor.for_each_task([&](TaskRecord& task) { lines.push_back(line_for(task)); });
    return table_of(merge_alike(lines)) + describe_cycle(lines);
}

std::string describe_all_tasks() {
    const std::lock_guard guard(runs_mutex);
    std::string text;
    for (Supervisor* run : runs) text += describe_tasks(*run);
    return text;
}

ListedRun::ListedRun(Supervisor& supervisor) : supervisor_(supervisor) {
    const std::lock_guard guard(runs_mutex);
    runs.push_back(&supervisor);
    if (watchdog != nullptr) watchdog->count_runs(runs.size());
}

ListedRun::~ListedRun() {
    const std::lock_guard guard(runs_mutex);
    std::erase(runs, &supervisor_);
    if (watchdog != nullptr) watchdog->count_runs(runs.size());
}

}  // namespace weft
