#include <weft/process.hpp>

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <sstream>
#include <system_error>
#include <thread>

namespace weft {
namespace {

using Clock = std::chrono::steady_clock;

std::array<int, 2> make_pipe() {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_CLOEXEC) != 0) {
        throw std::system_error(errno, std::generic_category(), "pipe");
    }
    return ends;
}

std::vector<char*> pointers_to(const std::vector<std::string>& strings) {
    std::vector<char*> pointers;
    pointers.reserve(strings.size() + 1);
    for (const std::string& text : strings) pointers.push_back(const_cast<char*>(text.c_str()));
    pointers.push_back(nullptr);
    return pointers;
}

std::vector<std::string> environment_with(const std::vector<std::string>& added) {
    std::vector<std::string> all = added;
    for (char** entry = environ; *entry != nullptr; ++entry) {
        const std::string_view text = *entry;
        const std::string_view name = text.substr(0, text.find('=') + 1);
        const auto same_name = [name](const std::string& own) { return own.starts_with(name); };
        if (std::ranges::none_of(added, same_name)) all.emplace_back(text);
    }
    return all;
}

void read_into(int& pipe, std::string& text) {
    std::array<char, 65536> buffer;
    const ssize_t count = read(pipe, buffer.data(), buffer.size());
    if (count > 0 && text.size() < Process::max_output) text.append(buffer.data(), count);
    if (count == 0 || (count < 0 && errno != EINTR)) {
        close(pipe);
        pipe = -1;
    }
}

int wait_for_status(pid_t child) {
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
    return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

}  // namespace

std::optional<std::filesystem::path> find_program(std::string_view name) {
    if (name.find('/') != std::string_view::npos) return std::filesystem::absolute(name);
    const char* path = std::getenv("PATH");
    std::istringstream folders(std::string(path != nullptr ? path : "") + ":/usr/sbin");
    for (std::string folder; std::getline(folders, folder, ':');) {
        const auto file = std::filesystem::path(folder) / name;
        if (access(file.c_str(), X_OK) == 0 && !is_directory(file)) return absolute(file);
    }
    return std::nullopt;
}

Process::Process(const Command& command) {
    const auto program = find_program(command.arguments.at(0));
    if (!program || access(program->c_str(), X_OK) != 0) {
        throw std::system_error(ENOENT, std::generic_category(), command.arguments[0]);
    }
    const auto environment = environment_with(command.environment);
    const auto argv = pointers_to(command.arguments);
    const auto envp = pointers_to(environment);
    const auto out = make_pipe();
    const auto err = make_pipe();
    id_ = fork();
    if (id_ == 0) {
        setpgid(0, 0);
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        sigset_t none;
        sigemptyset(&none);
        sigprocmask(SIG_SETMASK, &none, nullptr);
        for (const int number : {SIGINT, SIGQUIT, SIGPIPE}) std::signal(number, SIG_DFL);
        dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
        dup2(out[1], STDOUT_FILENO);
        dup2(err[1], STDERR_FILENO);
        if (command.folder.empty() || chdir(command.folder.c_str()) == 0) {
            execve(program->c_str(), argv.data(), envp.data());
        }
        _exit(127);
    }
    const int error = errno;
    close(out[1]);
    close(err[1]);
    out_ = out[0];
    err_ = err[0];
    if (id_ < 0) {
        close(out_);
        close(err_);
        throw std::system_error(error, std::generic_category(), "fork");
    }
    setpgid(id_, id_);  // as the child does, since either may get there first
}

Process::~Process() {
    reap();
    if (out_ >= 0) close(out_);
    if (err_ >= 0) close(err_);
}

void Process::signal(int number) const {
    if (!reaped_) kill(id_, number);
}

// Reads what has come. False once both pipes are closed or the deadline has passed.
bool Process::collect(Clock::time_point deadline) {
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(deadline - Clock::now());
    if ((out_ < 0 && err_ < 0) || left.count() <= 0) return false;
    std::array<pollfd, 2> pipes{{{out_, POLLIN, 0}, {err_, POLLIN, 0}}};
    poll(pipes.data(), pipes.size(), static_cast<int>(left.count()));
    if (pipes[0].revents != 0) read_into(out_, result_.out);
    if (pipes[1].revents != 0) read_into(err_, result_.err);
    return true;
}

std::optional<std::string> Process::read_line(std::chrono::milliseconds limit) {
    const auto deadline = Clock::now() + limit;
    while (result_.out.find('\n') == std::string::npos) {
        if (!collect(deadline)) return std::nullopt;
    }
    std::string line = result_.out.substr(0, result_.out.find('\n'));
    result_.out.erase(0, line.size() + 1);
    return line;
}

Finished Process::wait(std::chrono::milliseconds limit) {
    const auto deadline = Clock::now() + limit;
    while (collect(deadline)) continue;
    siginfo_t ended{};
    while (!reaped_ && waitid(P_PID, id_, &ended, WEXITED | WNOHANG | WNOWAIT) == 0 &&
           ended.si_pid == 0) {
        result_.timed_out = Clock::now() >= deadline;
        if (result_.timed_out) break;
        std::this_thread::sleep_for(std::chrono::microseconds{200});
    }
    reap();
    return result_;
}

// The kill comes before the reaping, while no other process can have this id.
void Process::reap() {
    if (reaped_) return;
    kill(-id_, SIGKILL);
    result_.status = wait_for_status(id_);
    reaped_ = true;
}

Finished run_process(const Command& command, std::chrono::milliseconds limit) {
    return Process(command).wait(limit);
}

int run_attached(const std::vector<std::string>& command) {
    std::fflush(stdout);
    const auto argv = pointers_to(command);
    pid_t child = 0;
    const int error = posix_spawnp(&child, argv[0], nullptr, nullptr, argv.data(), environ);
    if (error != 0) throw std::system_error(error, std::generic_category(), command[0]);
    return wait_for_status(child);
}

void become(const std::vector<std::string>& command) {
    std::fflush(stdout);
    const auto argv = pointers_to(command);
    execvp(argv[0], argv.data());
    throw std::system_error(errno, std::generic_category(), command[0]);
}

}  // namespace weft
