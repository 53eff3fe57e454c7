// Where two columns part, one has taken a step that the other has not. Follow that step's causes
// back to the last that both have taken: the link from there is what the other did differently.
#include <weft/rule.hpp>

#include "story.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

namespace weft::scenario {
namespace {

// The likely reasons, and those to fall back on if the two columns agree on all of them.
struct Reasons {
    std::vector<Link> direct;
    std::vector<Link> earlier;
};

class Inquiry {
public:
    // `cut` is the step that `behind` took in the leader's place, if that was at the same time.
    Inquiry(const Story& ahead, const Story& behind, std::optional<std::size_t> cut, Reasons& found)
        : ahead_(ahead), behind_(behind), cut_(cut), found_(found) {}

    void follow(std::size_t effect) {
        while (const auto cause = lagging_cause(effect)) effect = *cause;
        Link link = ahead_.link_to(effect);
        const Step& step = ahead_.step(effect);
        if (link.imposed || behind_.find(step.run, step.next)) {
            add_delay(step, link);
        } else {
            add_absence(step, link);
        }
        while (link.cause && *link.cause < effect && ahead_.step(*link.cause).at_ms == step.at_ms) {
            effect = *link.cause;
            link = ahead_.link_to(effect);
            found_.earlier.push_back(link);
        }
    }

private:
    // What led to the step, or what the other column was kept waiting for in its place.
    [[nodiscard]] std::optional<std::size_t> lagging_cause(std::size_t effect) const {
        const auto own = ahead_.link_to(effect).cause;
        if (own && *own < effect && lags(*own)) return own;
        const auto same = behind_.find(ahead_.step(effect).run, ahead_.step(effect).next);
        const auto theirs = same ? behind_.link_to(*same).cause : std::nullopt;
        if (!theirs) return std::nullopt;
        const auto awaited = ahead_.find(behind_.step(*theirs).run, behind_.step(*theirs).next);
        return awaited && *awaited < effect && lags(*awaited) ? awaited : std::nullopt;
    }

    [[nodiscard]] bool lags(std::size_t index) const {
        const Step& step = ahead_.step(index);
        const auto same = behind_.find(step.run, step.next);
        return !same || behind_.step(*same).at_ms > step.at_ms || (cut_ && *same > *cut_);
    }

    void add_delay(const Step& step, Link link) {
        const auto same = behind_.find(step.run, step.next);
        if (link.imposed || !same) return found_.direct.push_back(link);
        const Link theirs = behind_.link_to(*same);
        // A rule about finished operands is the reason only if they had finished on both.
        const bool finished = link.topic >= Topic::winner && link.topic <= Topic::finished_operands;
        if (finished && theirs.topic != link.topic) link.topic = Topic::wake;
        found_.direct.push_back(link);
        if (theirs.imposed || theirs.topic == Topic::call_as_operand)
            found_.direct.push_back(theirs);
        if (behind_.step(*same).at_ms > step.at_ms) {
            const bool was_ready = link.topic >= Topic::spawn && theirs.cause &&
                                   behind_.step(*theirs.cause).at_ms <= step.at_ms;
            const auto block = was_ready ? behind_.block_at(step.at_ms) : std::nullopt;
            if (block) found_.direct.push_back(*block);
        } else if (link.topic >= Topic::spawn && ahead_.within_main(step.run)) {
            found_.direct.push_back({.topic = Topic::main});
        }
    }

    // The step never comes on the other column.
    void add_absence(const Step& step, const Link& link) {
        const auto end = behind_.end_of(step.run);
        if (end && behind_.step(*end).next == Step::left) {
            Link failure = behind_.link_to(*end);
            while (!failure.imposed && failure.cause &&
                   behind_.step(*failure.cause).next == Step::left) {
                failure = behind_.link_to(*failure.cause);
            }
            return found_.direct.push_back(failure);
        }
        if (!behind_.end_of(0) || (!end && link.topic != Topic::call)) {
            const auto stop = behind_.what_stopped(step.run, behind_.result().steps.size());
            const auto reason = stop ? stop : behind_.unawaited_failure();
            if (reason) found_.direct.push_back(*reason);
        }
        found_.direct.push_back(link);
    }

    const Story& ahead_;
    const Story& behind_;
    std::optional<std::size_t> cut_;
    Reasons& found_;
};

void inquire_into_line(const Story& ahead, const Story& behind, std::size_t index, Reasons& found) {
    if (index >= ahead.result().events.size()) return;
    const Event& event = ahead.result().events[index];
    std::optional<std::size_t> cut;
    if (index < behind.result().events.size()) {
        const Event& other = behind.result().events[index];
        if (other.at_ms < event.at_ms) return;
        if (other.at_ms == event.at_ms) cut = behind.step_of(other);
    }
    if (const auto step = ahead.step_of(event)) Inquiry(ahead, behind, cut, found).follow(*step);
}

// The lines are the same, and the outcome or the total is not.
void inquire_into_end(const Story& ahead, const Story& behind, Reasons& found) {
    const Result& own = ahead.result();
    const Result& other = behind.result();
    if (own.outcome != other.outcome) {
        if (own.outcome == Outcome::ok) return;
        if (const auto failure = ahead.find(0, Step::left)) {
            return Inquiry(ahead, behind, {}, found).follow(*failure);
        }
        if (const auto failure = ahead.unawaited_failure()) found.direct.push_back(*failure);
    } else if (own.total_ms > other.total_ms) {
        const auto end = ahead.end_of(0);
        const auto sooner = behind.end_of(0);
        if (end && sooner && behind.step(*sooner).at_ms < ahead.step(*end).at_ms) {
            return Inquiry(behind, ahead, {}, found).follow(*sooner);
        }
        Inquiry(ahead, behind, {}, found).follow(own.steps.size() - 1);
    }
}

Reasons reasons_for(const Story& a, const Story& b, std::size_t index) {
    Reasons found;
    for (const auto& [ahead, behind] : {std::pair{&a, &b}, std::pair{&b, &a}}) {
        inquire_into_line(*ahead, *behind, index, found);
        if (index >= std::max(a.result().events.size(), b.result().events.size())) {
            inquire_into_end(*ahead, *behind, found);
        }
    }
    std::ranges::sort(found.direct, {}, [](const Link& link) {
        return std::tie(link.topic, link.run, link.statement);
    });
    return found;
}

}  // namespace

std::string rule_behind(const Program& program, const Column& a, const Column& b) {
    const auto parting = first_difference(a.result, b.result);
    if (!parting) return {};
    for (const Column* column : {&a, &b}) {
        if (column->result.cannot_run.empty()) continue;
        return fmt::format("There is no result on {}: {}.", column->name,
                           column->result.cannot_run);
    }
    const std::vector<Place> places = places_of(program);
    Reasons found;
    if (!a.result.steps.empty() && !b.result.steps.empty()) {
        found = reasons_for(Story(places, a), Story(places, b), *parting);
    }
    found.earlier.push_back({.topic = Topic::ready_work});
    for (const std::vector<Link>* links : {&found.direct, &found.earlier}) {
        for (const Link& link : *links) {
            const auto rule = link.topic ? contrast(*link.topic, a.name, b.name) : std::nullopt;
            if (!rule) continue;
            if (!link.statement) return *rule + ".";
            const Function& function = *places[link.run].function;
            const Statement& statement = function.body[*link.statement];
            return fmt::format("{} (line {}: {:.60}).", *rule, statement.line,
                               program.spell(function, statement));
        }
    }
    return no_contrast(a.name, b.name);
}

}  // namespace weft::scenario
