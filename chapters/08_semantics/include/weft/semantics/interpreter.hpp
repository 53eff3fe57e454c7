// What the three runtimes agree on: how a function runs from one statement to the next.
//
// `print`, `block`, `throw`, `try` and `finally` mean the same everywhere, and are here. Every
// other statement is a question for the scheduler, which derives from this class to answer it.
#pragma once

#include <weft/scenario.hpp>
#include <weft/semantics/queue.hpp>
#include <weft/semantics/timers.hpp>

namespace weft::semantics {

using scenario::Op;
using scenario::Statement;

enum class Status : std::uint8_t { pending, ok, failed };

// One run of a function: what a compiler keeps in a coroutine's frame.
struct Frame {
    const scenario::Function* function = nullptr;
    scenario::RunId id = 0;
    std::size_t next = 0;  // the statement that it is at
    Status status = Status::pending;
    bool suspended = false;  // within that statement; false until it has started
    TraceId task = 0;        // 0 unless the scheduler runs it on its own, not inside its caller
    Timer* timer = nullptr;  // of that statement
    std::vector<Frame*> operands;  // of that statement
    bool awaited = false;          // a statement is waiting for it now
    std::vector<const Statement*> finally;

    [[nodiscard]] const Statement& statement() const { return function->body[next]; }
    [[nodiscard]] bool finished() const { return status != Status::pending; }
};

class Interpreter {
public:
    Interpreter(const scenario::Program& program, Chance& chance, Timers::Storage storage);
    Interpreter(const Interpreter&) = delete;
    Interpreter& operator=(const Interpreter&) = delete;
    virtual ~Interpreter() = default;

    scenario::Result run();

protected:
    // Runs the whole program, and says how the process ends.
    virtual Status run_loop(Frame& main) = 0;

    // A frame has come to a statement, or is run again while suspended in one.
    virtual Status begin(Frame& frame, const Statement& statement) = 0;
    virtual Status resume(Frame& frame, const Statement& statement) = 0;

    // Runs a frame until it suspends or ends.
    Status advance(Frame& frame);

    // Ends a frame wherever it is, and prints its `finally` lines.
    Status end(Frame& frame, Status status);

    // Ends a frame, and the calls running inside it, without running any of them again.
    void drop(Frame& frame);

    // The frame for a `call` or `spawn`. It has not started.
    Frame& new_frame(const Frame& caller, const Statement& statement);

    // A task is a frame with a lane in the timeline. run_task advances one, or drops it.
    void make_task(Frame& frame);
    Status run_task(Frame& task);
    void drop_task(Frame& task);
    [[nodiscard]] Frame& running_task() const { return *running_; }

    // In no order that a program can rely on.
    std::vector<Frame*> unfinished_tasks();

    Chance& chance;
    Clock clock;
    Timers timers;

private:
    Status perform(Frame& frame, const Statement& statement);
    void arrive(Frame& frame);
    void leave_statement(Frame& frame);
    void print(const Frame& frame, std::string_view text, int line);
    void report_park(const Frame& task) const;

    const scenario::Program& program_;
    std::vector<Frame> frames_;  // by RunId
    std::vector<Frame*> tasks_;
    Frame* running_ = nullptr;
    scenario::Result result_;
};

scenario::Result run_node(const scenario::Program& program, Chance& chance);
scenario::Result run_asyncio(const scenario::Program& program, Chance& chance);
scenario::Result run_tokio(const scenario::Program& program, Chance& chance);

}  // namespace weft::semantics
