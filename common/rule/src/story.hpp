// One column's steps, read as cause and effect.
#pragma once

#include <weft/rule.hpp>

#include "topics.hpp"

namespace weft::scenario {

// Where a run of a function stands in the program, whichever column runs it.
struct Place {
    const Function* function = nullptr;
    RunId parent = 0;
    std::size_t origin = 0;             // the parent's statement that makes it
    std::optional<std::size_t> wait;    // the one that waits for it
    std::optional<std::size_t> cancel;  // the first that cancels it
};

std::vector<Place> places_of(const Program& program);

// Why a step came when it did.
struct Link {
    std::optional<Topic> topic;  // none if it simply followed the statement before
    RunId run = 0;               // with `statement`, where to point the reader
    std::optional<std::size_t> statement;
    std::optional<std::size_t> cause;  // an earlier step
    bool imposed = false;              // it was ended from outside
};

// Steps are known by their index in Result::steps.
class Story {
public:
    Story(const std::vector<Place>& places, const Column& column);

    [[nodiscard]] const Result& result() const { return column_.result; }
    [[nodiscard]] const Step& step(std::size_t index) const { return result().steps[index]; }
    [[nodiscard]] std::optional<std::size_t> find(RunId run, std::size_t next) const;
    [[nodiscard]] std::optional<std::size_t> end_of(RunId run) const;
    [[nodiscard]] std::optional<std::size_t> step_of(const Event& event) const;

    [[nodiscard]] Link link_to(std::size_t index) const;

    // What cut a run short from outside, before the step `before`.
    [[nodiscard]] std::optional<Link> what_stopped(RunId run, std::size_t before) const;

    // A `block` that holds a thread at this time.
    [[nodiscard]] std::optional<Link> block_at(Millis at_ms) const;

    // The last failure of a function that no wait was there to take.
    [[nodiscard]] std::optional<Link> unawaited_failure() const;

    // Whether a run is main, or a call that runs inside it.
    [[nodiscard]] bool within_main(RunId run) const;

private:
    [[nodiscard]] const Statement* statement_at(std::size_t index) const;
    [[nodiscard]] Link link_to_start(std::size_t index) const;
    [[nodiscard]] Link link_after_wait(std::size_t wait, std::size_t index) const;
    [[nodiscard]] std::vector<std::size_t> operand_ends(std::size_t wait, std::size_t before) const;
    [[nodiscard]] std::optional<Link> stopped_by_parent(RunId run, std::size_t before) const;

    const std::vector<Place>& places_;
    Column column_;
    std::vector<std::vector<std::size_t>> steps_of_;  // by run
};

}  // namespace weft::scenario
