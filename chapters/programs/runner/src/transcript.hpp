// What a run of a scenario writes down, on whichever stage it runs. Any thread may use it.
#pragma once

#include <map>
#include <mutex>

#include <weft/scenario.hpp>
#include <weft/trace.hpp>

#include "lockstep.hpp"

namespace weft::runner {

// What `throw` throws.
struct Failure : std::runtime_error {
    Failure() : std::runtime_error("failed") {}
};

// It also stands between the run and this thread's trace sink, so that a timeline shows the
// scenario's names and lines in place of the interpreter's.
class Transcript : private TraceSink {
public:
    Transcript(const scenario::Program& scenario, Clock& clock, Lockstep* lockstep);

    void step(scenario::RunId run, std::size_t next);
    void print(scenario::RunId run, int line, std::string_view text);
    void fail();
    scenario::Result finish();

    // Names the next task that this thread spawns.
    static void name_next_task(const scenario::Function& function);

    const scenario::Program& program;

private:
    void record(const TraceEvent& event) override;
    scenario::Millis now();

    Clock& clock_;
    Lockstep* lockstep_;  // null if threads run freely, or there is only one
    TraceSink* timeline_ = trace_sink;
    TraceScope scope_;
    std::mutex mutex_;  // guards all that follows
    scenario::Result result_;
    std::map<TraceId, std::string_view> task_names_;
};

// One run of a function, as it goes through its statements. However it ends, its `finally` lines
// are printed.
class Activation {
public:
    Activation(Transcript& transcript, const scenario::Function& function, scenario::RunId run)
        : transcript_(transcript), function_(function), run_(run) {}
    Activation(const Activation&) = delete;
    ~Activation();

    // The next statement that is a stage's business, or null at the end. It does the rest itself.
    const scenario::Statement* next();
    void caught(const scenario::Statement& statement);

private:
    Transcript& transcript_;
    const scenario::Function& function_;
    scenario::RunId run_;
    std::size_t next_ = 0;
    bool returned_ = false;
    std::vector<const scenario::Statement*> finals_;
};

}  // namespace weft::runner
