// What the chapters' demos share: named parts, a stopwatch, and what the process has used.
#pragma once

#include <chrono>
#include <functional>
#include <source_location>
#include <string>
#include <string_view>
#include <vector>

#include <weft/trace.hpp>

namespace weft::demo {

struct Part {
    std::string name;  // as in `weft run NN NAME`
    std::string title;
    std::function<void()> run;
};

// A demo's whole main. Runs the part that the command line names, or else all, each under its
// title and as a run of its own in the --timeline. Returns the exit code.
int run_parts(int argc, const char* const* argv, const std::string& chapter,
              const std::string& description, const std::vector<Part>& parts);

// Where the current part reports, for the ThreadLane of a thread that it starts.
TraceSink* sink();

// Prints a line, and marks it on this thread's lane. Any thread may call it.
void say(std::string_view line, std::source_location where = std::source_location::current());

class Stopwatch {
public:
    [[nodiscard]] double seconds() const;
    [[nodiscard]] double cpu_seconds() const;  // of all the process's threads together

private:
    static double cpu_so_far();

    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    double cpu_at_start_ = cpu_so_far();
};

// Calls `work`, then prints the time that passed and the CPU time that was used.
void timed(const std::function<void()>& work);

// The process's memory, in bytes.
struct Memory {
    double reserved = 0;  // addresses set aside
    double resident = 0;  // the part of them that has RAM behind it

    static Memory now();
    // How much has been added since this reading, for each of `count` things.
    [[nodiscard]] Memory growth_for_each(int count) const;
};

// "96 B", "8.2 KiB", "8.0 MiB".
std::string size_text(double bytes);

// "1.2 ns", "35 us", "150 ms", "4.0 s".
std::string time_text(double seconds);

}  // namespace weft::demo
