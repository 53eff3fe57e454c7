// What came of running a scenario on one stage, model or real runtime.
#pragma once

#include <weft/json.hpp>
#include <weft/scenario/program.hpp>

#include <optional>

namespace weft::scenario {

enum class Outcome : std::uint8_t { ok, error };

// A printed line.
struct Event {
    Millis at_ms = 0;
    std::string text;
    int line = 0;   // of its `print`, `finally` or `try`; 0 if that is not known
    RunId run = 0;  // which printed it
};

// A run of a function moves on. A runner records one before each statement, and one as the run
// ends. They are the evidence from which <weft/rule.hpp> explains a difference.
struct Step {
    static constexpr std::size_t left = ~std::size_t{0};  // it failed, was cancelled or dropped

    Millis at_ms = 0;
    RunId run = 0;
    std::size_t next = 0;  // in Function::body: the body's size if it returned, or `left`
};

// A place where the real runtime may go either way.
struct Race {
    Millis at_ms = 0;
    int line = 0;
    std::string why;  // a sentence
};

struct Result {
    std::vector<Event> events;
    Millis total_ms = 0;
    Outcome outcome = Outcome::ok;

    std::vector<Step> steps;
    std::vector<Race> races;  // if there are any, this result is one of several possible
    std::string cannot_run;   // if set, why there is no result: a statement it cannot express, say
};

// Where two results part, in a line's text or time: the index of that event, which is one past the
// end of a result that has no more. If only the totals or outcomes differ, it is past both ends.
std::optional<std::size_t> first_difference(const Result& a, const Result& b);

// Rounds every time to the nearest multiple of `grid`, or to 0 if `grid` is 0.
void snap_to_grid(Result& result, Millis grid);

// {"events": [{"at_ms": 0, "text": "Hello"}], "total_ms": 1000, "outcome": "ok"}, or null for a
// result that could not run.
Json to_json(const Result& result);
Result result_from_json(const Json& json);

// "Hello 0, World 1000; ok at 1000"
std::string summary(const Result& result);

}  // namespace weft::scenario
