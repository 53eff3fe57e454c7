#include <weft/demo.hpp>

#include <fmt/format.h>
#include <unistd.h>

#include <cstdio>
#include <ctime>
#include <fstream>
#include <stdexcept>

#include <weft/thread_trace.hpp>
#include <weft/timeline.hpp>

namespace weft::demo {
namespace {

TraceSink* current_sink = nullptr;  // written only between parts

std::string in_units(double amount, double step, std::initializer_list<const char*> units) {
    const auto* unit = units.begin();
    for (; amount >= step && unit + 1 != units.end(); ++unit) amount /= step;
    return fmt::format("{:.{}f} {}", amount, amount < 10 ? 1 : 0, *unit);
}

}  // namespace

int run_parts(int argc, const char* const* argv, const std::string& chapter,
              const std::string& description, const std::vector<Part>& parts) {
    std::vector<std::string> names{"all"};
    std::string help = "The part to run:";
    for (const Part& part : parts) {
        names.push_back(part.name);
        help += fmt::format("\n{}: {}", part.name, part.title);
    }
    Flags flags("weft run " + chapter, description);
    std::string chosen = "all";
    flags.add("part", chosen, names, help);

    Timeline timeline;
    return timeline.run(flags, argc, argv, [&] {
        for (const Part& part : parts) {
            if (chosen != "all" && chosen != part.name) continue;
            if (chosen == "all" && &part != &parts.front()) fmt::print("\n");
            fmt::print("== {}\n", part.title);
            std::fflush(stdout);
            const auto recording = timeline.record(part.title);
            current_sink = trace_sink;
            part.run();
        }
        return 0;
    });
}

TraceSink* sink() {
    return current_sink;
}

void say(std::string_view line, std::source_location where) {
    fmt::print("{}\n", line);
    trace_printed(line, where);
}

double Stopwatch::seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

double Stopwatch::cpu_seconds() const {
    return cpu_so_far() - cpu_at_start_;
}

double Stopwatch::cpu_so_far() {
    return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

void timed(const std::function<void()>& work) {
    const Stopwatch watch;
    work();
    fmt::print("took {:.3f} s, and used {:.3f} s of CPU\n", watch.seconds(), watch.cpu_seconds());
}

Memory Memory::now() {
    Memory pages;
    if (!(std::ifstream("/proc/self/statm") >> pages.reserved >> pages.resident)) {
        throw std::runtime_error("cannot read /proc/self/statm");
    }
    const auto page = static_cast<double>(sysconf(_SC_PAGESIZE));
    return {pages.reserved * page, pages.resident * page};
}

Memory Memory::growth_for_each(int count) const {
    const Memory later = now();
    return {(later.reserved - reserved) / count, (later.resident - resident) / count};
}

std::string size_text(double bytes) {
    return in_units(bytes, 1024, {"B", "KiB", "MiB", "GiB"});
}

std::string time_text(double seconds) {
    return in_units(seconds * 1e9, 1000, {"ns", "us", "ms", "s"});
}

}  // namespace weft::demo
