// Runs other programs, without a shell.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace weft {

// Looks on the PATH, then in /usr/sbin.
std::optional<std::filesystem::path> find_program(std::string_view name);

struct Command {
    std::vector<std::string> arguments;    // the program first
    std::vector<std::string> environment;  // NAME=VALUE, added to this process's
    std::filesystem::path folder;          // empty: this process's
};

struct Finished {
    int status = 0;  // the exit code, or 128 plus the signal that ended it
    bool timed_out = false;
    std::string out;
    std::string err;
};

// A child in a process group of its own, with no input and its output captured. The group is
// killed when this object goes, and the child also when the thread that started it dies.
class Process {
public:
    static constexpr std::size_t max_output = std::size_t{64} << 20;  // the rest is dropped

    explicit Process(const Command& command);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    [[nodiscard]] pid_t id() const { return id_; }
    void signal(int number) const;

    // The next line of its standard output; nothing if it ends, or the limit passes, first.
    std::optional<std::string> read_line(std::chrono::milliseconds limit);

    // Waits for its end, and kills it if the limit passes first.
    Finished wait(std::chrono::milliseconds limit);

private:
    bool collect(std::chrono::steady_clock::time_point deadline);
    void reap();

    pid_t id_ = -1;
    int out_ = -1;
    int err_ = -1;
    bool reaped_ = false;
    Finished result_;
};

Finished run_process(const Command& command,
                     std::chrono::milliseconds limit = std::chrono::minutes{2});

// Runs a program on this process's input and output, and returns its status, as in Finished.
int run_attached(const std::vector<std::string>& command);

// Replaces this process, so that signals reach the program.
[[noreturn]] void become(const std::vector<std::string>& command);

}  // namespace weft
