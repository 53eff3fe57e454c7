#include "story.hpp"

#include <algorithm>

namespace weft::scenario {

std::vector<Place> places_of(const Program& program) {
    std::vector<Place> places(program.runs);
    places[0].function = &program.functions[program.main];
    for (RunId run = 0; run < places.size(); ++run) {  // a parent's number is below its children's
        const Function& function = *places[run].function;
        for (std::size_t index = 0; index < function.body.size(); ++index) {
            const Statement& statement = function.body[index];
            if (statement.starts_a_run()) {
                places[run + statement.run_offset] = {&program.functions[statement.function], run,
                                                      index};
            }
            for (const std::size_t variable : statement.operands) {
                Place& operand = places[run + function.origin(variable).run_offset];
                auto& use = statement.op == Op::cancel ? operand.cancel : operand.wait;
                if (!use) use = index;
            }
        }
    }
    return places;
}

Story::Story(const std::vector<Place>& places, const Column& column)
    : places_(places), column_(column), steps_of_(places.size()) {
    for (std::size_t index = 0; index < result().steps.size(); ++index) {
        steps_of_.at(step(index).run).push_back(index);
    }
}

std::optional<std::size_t> Story::find(RunId run, std::size_t next) const {
    const std::vector<std::size_t>& own = steps_of_[run];
    if (own.empty()) return std::nullopt;
    const std::size_t index = own[std::min(next, own.size() - 1)];
    return step(index).next == next ? std::optional(index) : std::nullopt;
}

std::optional<std::size_t> Story::end_of(RunId run) const {
    const auto returned = find(run, places_[run].function->body.size());
    return returned ? returned : find(run, Step::left);
}

std::optional<std::size_t> Story::step_of(const Event& event) const {
    const std::vector<Statement>& body = places_.at(event.run).function->body;
    const auto statement = std::ranges::find(body, event.line, &Statement::line);
    if (statement == body.end()) return std::nullopt;
    if (statement->op == Op::finally) return end_of(event.run);
    return find(event.run, statement - body.begin() + (statement->tried ? 1 : 0));
}

const Statement* Story::statement_at(std::size_t index) const {
    const std::vector<Statement>& body = places_[step(index).run].function->body;
    return step(index).next < body.size() ? &body[step(index).next] : nullptr;
}

Link Story::link_to(std::size_t index) const {
    const RunId run = step(index).run;
    const auto position = std::ranges::lower_bound(steps_of_[run], index);
    const bool first = position == steps_of_[run].begin();
    const Statement* last = first ? nullptr : statement_at(position[-1]);
    if (step(index).next == Step::left && (last == nullptr || last->op != Op::fail)) {
        if (const auto stop = what_stopped(run, index)) return *stop;
    }
    if (last == nullptr) return link_to_start(index);
    if (last->waits_for_runs()) return link_after_wait(position[-1], index);
    Link link{.run = run, .statement = step(position[-1]).next, .cause = position[-1]};
    if (last->op == Op::call) link.topic = Topic::call;
    if (last->op == Op::spawn) link.topic = Topic::spawn;
    if (last->op == Op::yield) link.topic = Topic::yield;
    if (last->op == Op::sleep) link.topic = last->ms == 0 ? Topic::sleep_zero : Topic::timers;
    return link;
}

Link Story::link_to_start(std::size_t index) const {
    if (step(index).run == 0) return {};
    const Place& place = places_[step(index).run];
    const std::vector<Statement>& parent = places_[place.parent].function->body;
    const bool spawned = parent[place.origin].op == Op::spawn;
    Link link{spawned ? Topic::spawn : Topic::call, place.parent, place.origin,
              find(place.parent, place.origin)};
    if (spawned || !place.wait || !calls_are_lazy(column_.name)) return link;
    link.cause = find(place.parent, *place.wait);
    if (parent[*place.wait].operands.size() == 1) return link;
    return {Topic::call_as_operand, place.parent, place.wait, link.cause};
}

std::vector<std::size_t> Story::operand_ends(std::size_t wait, std::size_t before) const {
    const RunId run = step(wait).run;
    std::vector<std::size_t> ends;
    for (const std::size_t variable : statement_at(wait)->operands) {
        const auto end = end_of(run + places_[run].function->origin(variable).run_offset);
        if (end && *end < before) ends.push_back(*end);
    }
    std::ranges::sort(ends);
    return ends;
}

Link Story::link_after_wait(std::size_t wait, std::size_t index) const {
    const Statement& statement = *statement_at(wait);
    Link link{Topic::wake, step(wait).run, step(wait).next, wait};
    const std::vector<std::size_t> ends = operand_ends(wait, index);
    if (ends.empty()) {
        if (statement.op == Op::timeout) link.topic = Topic::timeout;
        return link;
    }
    const auto failed = [this](std::size_t end) { return step(end).next == Step::left; };
    const auto failure = std::ranges::find_if(ends, failed);
    const bool race = statement.op == Op::race;
    const std::size_t decider = race                    ? ends.front()
                                : failure != ends.end() ? *failure
                                                        : ends.back();
    link.cause = std::max(wait, decider);
    if (statement.operands.size() == 1) {
        const bool called =
            places_[link.run].function->origin(statement.operands[0]).op == Op::call;
        if (called && statement.op == Op::await) link.topic = Topic::return_from_call;
        if (!called && decider < wait) link.topic = Topic::finished_operand;
    } else if (race && failure != ends.end() && !std::ranges::all_of(ends, failed)) {
        link.topic = Topic::winner;
    } else if (decider < wait) {
        link.topic = Topic::finished_operands;
    } else if (ends.size() < statement.operands.size()) {
        link.topic = Topic::early_decision;
    }
    return link;
}

std::optional<Link> Story::what_stopped(RunId run, std::size_t before) const {
    for (; run != 0; run = places_[run].parent) {
        if (const auto stop = stopped_by_parent(run, before)) return stop;
    }
    const auto exit = end_of(0);
    if (!exit || *exit >= before || column_.name.starts_with("node")) return std::nullopt;
    return Link{.topic = Topic::exit, .cause = exit, .imposed = true};
}

std::optional<Link> Story::stopped_by_parent(RunId run, std::size_t before) const {
    const Place& place = places_[run];
    if (!calls_are_lazy(column_.name)) return std::nullopt;  // nothing there can stop a function
    if (const auto cancel = place.cancel ? find(place.parent, *place.cancel) : std::nullopt) {
        if (*cancel < before)
            return Link{Topic::cancellation, place.parent, place.cancel, cancel, true};
    }
    const auto wait = place.wait ? find(place.parent, *place.wait) : std::nullopt;
    if (!wait || *wait >= before) return std::nullopt;
    const bool tokio = column_.name.starts_with("tokio");
    if (tokio && places_[place.parent].function->body[place.origin].op == Op::spawn) {
        return std::nullopt;
    }
    const Statement& statement = *statement_at(*wait);
    const Millis now = before < result().steps.size() ? step(before).at_ms : result().total_ms;
    if (statement.op == Op::timeout && now >= step(*wait).at_ms + statement.ms) {
        return Link{Topic::timeout, place.parent, place.wait, wait, true};
    }
    if (statement.operands.size() == 1 || column_.name.starts_with("asyncio")) return std::nullopt;
    for (const std::size_t end : operand_ends(*wait, before)) {
        if (step(end).run == run) break;
        if (statement.op == Op::all && step(end).next != Step::left) continue;
        return Link{Topic::losers, place.parent, place.wait, std::max(end, *wait), true};
    }
    return std::nullopt;
}

std::optional<Link> Story::block_at(Millis at_ms) const {
    for (std::size_t index = 0; index < result().steps.size(); ++index) {
        const Statement* statement = statement_at(index);
        const Step& start = step(index);
        if (statement != nullptr && statement->op == Op::block && start.at_ms <= at_ms &&
            at_ms < start.at_ms + statement->ms) {
            return Link{Topic::block, start.run, start.next};
        }
    }
    return std::nullopt;
}

std::optional<Link> Story::unawaited_failure() const {
    for (std::size_t index = result().steps.size(); index-- > 0;) {
        const RunId run = step(index).run;
        if (step(index).next != Step::left || run == 0 || steps_of_[run].size() < 2) continue;
        const Place& place = places_[run];
        if ((place.wait && find(place.parent, *place.wait)) || link_to(index).imposed) continue;
        return Link{Topic::unawaited_failure, run, step(steps_of_[run].end()[-2]).next};
    }
    return std::nullopt;
}

bool Story::within_main(RunId run) const {
    for (; run != 0; run = places_[run].parent) {
        const Place& place = places_[run];
        if (places_[place.parent].function->body[place.origin].op == Op::spawn) return false;
    }
    return true;
}

}  // namespace weft::scenario
