// A runtime owns a clock and its loops, and runs them once. Until chapter 14 it has one loop.
#pragma once

#include <exception>
#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include <weft/loop.hpp>

namespace weft {

class Supervisor;

// Thrown at the end of a run in which something failed with nobody to hear of it.
struct UnheardError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// What a runtime shares with its Remotes, which may outlive it.
struct Gate {
    std::mutex mutex;
    Runtime* runtime = nullptr;  // null once the run is over
    Count remotes;
};

class Runtime {
public:
    Runtime(const Runtime&) = delete;
    virtual ~Runtime() = default;

    // Runs until no job is ready and nothing could bring one.
    void run();

    // Queues a job from any thread.
    virtual void post(Job& job) { loop().schedule(job); }
    // For chapter 14: the loop to which a task that is spawned on `here` belongs.
    virtual Loop& home_for_task(Loop& here) { return here; }
    // For chapter 14: whether a job of one loop may run on another.
    [[nodiscard]] bool loops_share_work() const { return loops_share_work_; }

    // An error that nobody will catch goes to `on_error`, on the thread where it happened. With no
    // handler it is printed at once, and the run ends in an UnheardError.
    std::function<void(const std::exception_ptr& error, const std::string& source)> on_error;
    void report(const std::exception_ptr& error, const std::string& source) noexcept;

    // Asked when every loop is out of work. `expecting`: a timer, I/O or a Remote may bring more.
    std::function<bool(bool expecting)> keep_going = [](bool expecting) { return expecting; };
    Supervisor* supervisor = nullptr;  // chapter 06's keeper of tasks
    Flag winding_down;                 // which sets this when main has ended

    [[nodiscard]] Loop& loop(std::size_t index = 0) const { return *loops_[index]; }
    [[nodiscard]] std::size_t loop_count() const { return loops_.size(); }
    [[nodiscard]] Clock& clock() const { return *clock_; }
    [[nodiscard]] const std::shared_ptr<Gate>& gate() const { return gate_; }
    [[nodiscard]] bool has_remotes() const { return gate_->remotes.value() > 0; }
    // Throws a Misuse if it cannot be run now, on this thread.
    void check_can_run() const;

protected:
    Runtime(std::unique_ptr<Clock> clock, bool loops_share_work);
    void add_loop(std::unique_ptr<Driver> driver, ReadyQueue& ready);
    virtual void run_loops() = 0;
    // Shuts the gate and discards what never ran. A subclass calls it from its destructor.
    void close();

private:
    std::unique_ptr<Clock> clock_;
    std::vector<std::unique_ptr<Loop>> loops_;
    const bool loops_share_work_;
    std::shared_ptr<Gate> gate_ = std::make_shared<Gate>();
    Flag reported_;
    std::string first_report_;
};

// Prints an error that nobody will catch, and returns what it printed.
std::string print_unheard(const std::exception_ptr& error, const std::string& source);

}  // namespace weft
