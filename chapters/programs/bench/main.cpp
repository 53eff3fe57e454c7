// weft bench: times the workloads of the race.

#include <fmt/format.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <ctime>
#include <fstream>

#include <weft/flags.hpp>
#include <weft/run.hpp>
#include <weft/stages.hpp>
#include <weft/workers.hpp>
#include <weft/workloads.hpp>

namespace {

using weft::bench::Workload;

struct Trial {
    const Workload* workload = nullptr;
    int threads = 0;
    int size = 0;
    bool by_spawn = false;
    std::string stage = weft::default_stage;
};

struct Usage {
    double ms;
    double cpu_ms;
    double resident_bytes;
};

double milliseconds_on(clockid_t clock) {
    timespec time{};
    clock_gettime(clock, &time);
    return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_nsec) / 1e6;
}

double resident_bytes() {
    double total_pages = 0;
    double resident_pages = 0;
    std::ifstream("/proc/self/statm") >> total_pages >> resident_pages;
    return resident_pages * static_cast<double>(sysconf(_SC_PAGESIZE));
}

using Report = void (*)(const Trial&, const Usage&, std::uint64_t checksum);

void print_json(const Trial& trial, const Usage& used, std::uint64_t checksum) {
    fmt::print(R"({{"peer":"weft","workload":"{}","threads":{},"size":{},"ms":{:.3f},)",
               trial.workload->name, trial.threads, trial.size, used.ms);
    fmt::print(R"("cpu_ms":{:.3f},"checksum":{})", used.cpu_ms, checksum);
    if (trial.workload->figure == Workload::Figure::bytes_per_task) {
        fmt::print(R"(,"bytes_per_task":{:.1f})", used.resident_bytes / trial.size);
    }
    fmt::print("}}\n");
}

void print_cell(const Trial& trial, const Usage& used, std::uint64_t checksum) {
    switch (trial.workload->figure) {
        case Workload::Figure::time:
            return fmt::print("{:>10.1f} ms    ", used.ms);
        case Workload::Figure::cpu_time:
            return fmt::print("{:>10.1f} CPU ms", used.cpu_ms);
        case Workload::Figure::microseconds:
            return fmt::print("{:>10} us p99", checksum);
        case Workload::Figure::bytes_per_task:
            return fmt::print("{:>10.0f} B/task", used.resident_bytes / trial.size);
    }
}

// It ends the process, as the peers do, rather than wait for a million parked tasks to unwind.
weft::Coro<> measure(const Trial& trial, Report report) {
    const auto workload = trial.by_spawn ? trial.workload->run_by_spawn : trial.workload->run;
    const double bytes = resident_bytes();
    const double cpu_ms = milliseconds_on(CLOCK_PROCESS_CPUTIME_ID);
    const double ms = milliseconds_on(CLOCK_MONOTONIC);
    const std::uint64_t checksum = co_await workload(trial.size);
    const Usage used{milliseconds_on(CLOCK_MONOTONIC) - ms,
                     milliseconds_on(CLOCK_PROCESS_CPUTIME_ID) - cpu_ms, resident_bytes() - bytes};
    report(trial, used, checksum);
    _exit(std::fflush(stdout) == 0 ? 0 : 1);
}

void run_trial(const Trial& trial, Report report) {
    const auto runtime = weft::make_runtime(trial.stage, {.threads = trial.threads});
    weft::run(*runtime, measure(trial, report));
}

// Each cell gets a process of its own, so that none finds memory that another has warmed.
void print_row(Trial trial, const std::vector<int>& thread_counts) {
    fmt::print("{:<16}{:>9}",
               fmt::format("{}{}", trial.workload->name, trial.by_spawn ? " by spawn" : ""),
               trial.size);
    for (const int threads : thread_counts) {
        trial.threads = threads;
        std::fflush(stdout);
        const pid_t child = static_cast<pid_t>(weft::checked(fork(), "fork"));
        if (child == 0) run_trial(trial, print_cell);
        int status = 0;
        waitpid(child, &status, 0);
        if (status != 0) throw std::runtime_error(std::string(trial.workload->name) + " failed");
    }
    fmt::print("\n");
}

void print_table(Trial trial) {
    std::vector<int> thread_counts{1};
    if (weft::is_multi_core_stage(trial.stage)) {
        thread_counts.push_back(std::max(2, weft::core_count()));
    }
    fmt::print("{:<16}{:>9}", "workload", "size");
    for (const int threads : thread_counts) {
        fmt::print("{:>10} {:<6}", threads, threads == 1 ? "thread" : "threads");
    }
    fmt::print("\n");
    for (const Workload& workload : weft::bench::workloads()) {
        // That stage's sockets block, so its two ends could never talk.
        if (workload.name == "echo" && trial.stage == "event-loop") continue;
        trial.workload = &workload;
        trial.size = static_cast<int>(workload.usual_size);
        trial.by_spawn = false;
        print_row(trial, thread_counts);
        trial.by_spawn = true;
        if (workload.run_by_spawn != nullptr) print_row(trial, thread_counts);
    }
}

void run_one(Trial trial, const Workload& workload) {
    trial.workload = &workload;
    trial.by_spawn = trial.by_spawn && workload.run_by_spawn != nullptr;
    const bool multi_core = weft::is_multi_core_stage(trial.stage);
    if (trial.threads == 0) trial.threads = multi_core ? weft::core_count() : 1;
    if (trial.size == 0) trial.size = static_cast<int>(workload.usual_size);
    if (trial.threads > 1 && !multi_core) throw weft::UsageError(trial.stage + " has one thread");
    if (static_cast<std::uint64_t>(trial.size) > workload.largest_size) {
        throw weft::UsageError(
            fmt::format("the size of {} is at most {}", workload.name, workload.largest_size));
    }
    if (workload.name == "echo" && trial.stage == "event-loop") {
        throw weft::UsageError("echo cannot run on event-loop, whose sockets block");
    }
    run_trial(trial, print_json);
}

}  // namespace

int main(int argc, char** argv) {
    std::vector<std::string> names;
    for (const Workload& workload : weft::bench::workloads()) names.emplace_back(workload.name);

    Trial trial;
    std::string name;
    weft::Flags flags("weft bench", "Times every workload, or one, which it prints as JSON.");
    flags.add("WORKLOAD", name, names, "The one to run");
    flags.add("THREADS", trial.threads, 1, weft::Workers::most_threads, "Workers; else one a core");
    flags.add("SIZE", trial.size, 1, 1'000'000'000, "The workload's size; else its usual one");
    flags.add("--by-spawn", trial.by_spawn, "Run skynet and fib with spawn, not fork_join");
    flags.add("--stage", trial.stage, weft::coroutine_stages(), "The runtime to time");
    return flags.run(argc, argv, [&] {
        if (name.empty()) print_table(trial);
        for (const Workload& workload : weft::bench::workloads()) {
            if (workload.name == name) run_one(trial, workload);
        }
        return 0;
    });
}
