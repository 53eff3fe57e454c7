#include <weft/hang_report.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <mutex>

namespace weft {
namespace {

constexpr std::size_t most_lines = 50;

constinit std::mutex runs_mutex;
std::vector<const ListedRun::LookAtTasks*> runs;

struct Line {
    std::string name;
    std::string state = "is running or ready";
    std::string places;
    std::size_t count = 1;
};

std::string place(std::source_location where) {
    return fmt::format("{}:{}", where.file_name(), where.line());
}

Line line_for(const Sighting& task) {
    Line line{.name = task.name};
    if (task.wait) {
        line.state = (task.awaited != nullptr ? "waits for " : "waits in ") + *task.wait;
        line.places = "at " + place(task.waits_at) + ", ";
    }
    line.places += "spawned at " + place(task.spawned_at);
    return line;
}

// A task awaits at most one other, so follow each trail until it ends or meets itself.
std::string describe_cycle(const std::vector<Sighting>& tasks) {
    std::map<const void*, const Sighting*> unvisited;
    for (const Sighting& each : tasks) unvisited[each.task] = &each;
    for (const Sighting& start : tasks) {
        std::vector<const Sighting*> trail;
        const void* next = start.task;
        while (auto found = unvisited.extract(next)) {
            trail.push_back(found.mapped());
            next = found.mapped()->awaited;
        }
        const auto first = std::find_if(trail.begin(), trail.end(), [next](const Sighting* each) {
            return each->task == next;
        });
        if (first == trail.end()) continue;
        std::string text = "These wait for each other in a cycle: ";
        for (auto step = first; step != trail.end(); ++step) text += (*step)->name + " -> ";
        return text + (*first)->name + "\n";
    }
    return "";
}

// A thousand tasks that wait alike make one line.
std::vector<Line> merge_alike(const std::vector<Sighting>& tasks) {
    std::vector<Line> merged;
    std::map<std::string, std::size_t> seen;
    for (const Sighting& task : tasks) {
        const Line line = line_for(task);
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

std::string describe_tasks(const std::vector<Sighting>& tasks) {
    return table_of(merge_alike(tasks)) + describe_cycle(tasks);
}

std::string describe_all_tasks() {
    const std::lock_guard guard(runs_mutex);
    std::string text;
    for (const auto* look : runs) text += describe_tasks((*look)());
    return text;
}

ListedRun::ListedRun(LookAtTasks look) : look_(std::move(look)) {
    const std::lock_guard guard(runs_mutex);
    runs.push_back(&look_);
    if (on_count_of_runs != nullptr) on_count_of_runs(runs.size());
}

ListedRun::~ListedRun() {
    const std::lock_guard guard(runs_mutex);
    std::erase(runs, &look_);
    if (on_count_of_runs != nullptr) on_count_of_runs(runs.size());
}

}  // namespace weft
