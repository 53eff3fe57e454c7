#include "topics.hpp"

#include <fmt/format.h>

#include <array>

namespace weft::scenario {
namespace {

// Sets of columns.
constexpr unsigned node = 1U << 0;
constexpr unsigned asyncio = 1U << 1;
constexpr unsigned tokio = 1U << 2;
constexpr unsigned blocking = 1U << 3;
constexpr unsigned threads = 1U << 4;
constexpr unsigned futures = 1U << 5;
constexpr unsigned one_loop = 1U << 6;
constexpr unsigned sharing = 1U << 7;
constexpr unsigned round_robin = 1U << 8;
constexpr unsigned workers = sharing | round_robin;
constexpr unsigned loops = one_loop | workers;
constexpr unsigned parallel = threads | futures | workers;
constexpr unsigned lazy = asyncio | tokio | loops;

unsigned family_of(std::string_view column) {
    constexpr std::array<std::pair<std::string_view, unsigned>, 12> prefixes{{
        {"node", node},
        {"asyncio", asyncio},
        {"tokio", tokio},
        {"blocking", blocking},
        {"threads", threads},
        {"futures", futures},
        {"event-loop", one_loop},
        {"reactor", one_loop},
        {"proactor", one_loop},
        {"global-queue", sharing},
        {"work-stealing", sharing},
        {"round-robin", round_robin},
    }};
    for (const auto& [prefix, family] : prefixes) {
        if (column.starts_with(prefix)) return family;
    }
    return 0;
}

struct Phrase {
    unsigned columns = 0;
    std::string_view text;
};

struct Rule {
    Topic topic{};
    std::string_view subject;
    std::array<Phrase, 7> phrases;
};

// clang-format off
constexpr std::array rules{
    Rule{Topic::unawaited_failure, "a failure that nothing is waiting for", {{
        {node, "ends the process at once"},
        {asyncio | tokio, "leaves the program running and its outcome unchanged"},
        {loops | blocking | threads | futures,
         "is kept for a later wait, and makes the outcome an error if none comes"}}}},
    Rule{Topic::exit, "work left when main ends", {{
        {node | threads | futures, "runs to its end"},
        {blocking, "cannot exist, as everything has already run to its end"},
        {asyncio, "gets one more turn, and then a cancellation that it can catch"},
        {tokio, "is dropped without another poll"},
        {loops, "is cancelled, and unwinds at its next wait"}}}},
    Rule{Topic::cancellation, "a cancellation", {{
        {asyncio, "is an exception that goes first to the task being awaited, and that `try` can catch"},
        {tokio, "drops that task alone when its turn comes, and nothing can catch it"},
        {loops, "is a request that stays set, so the task unwinds at its next wait despite any `try`"}}}},
    Rule{Topic::timeout, "work past its timeout", {{
        {node, "carries on, while the waiter fails"},
        {asyncio, "is cancelled and waited for, and may catch that"},
        {tokio, "is polled once more, then dropped if it is a call and left running if it is a task"},
        {loops, "is cancelled for good, and waited for"}}}},
    Rule{Topic::losers, "the rest of a decided `race` or a failed `all`", {{
        {node | asyncio | threads | futures, "carries on"},
        {tokio, "is dropped if it is a call, and carries on if it is a task"},
        {loops, "is cancelled and waited for"}}}},
    Rule{Topic::block, "a `block`", {{
        {node | asyncio | tokio | one_loop, "holds the only thread, so everything else waits"},
        {threads, "holds only its own thread"},
        {futures, "holds one thread of the pool"},
        {sharing, "holds one worker, and any other that is free takes the remaining tasks"},
        {round_robin, "holds one worker, and with it every task that was dealt to that worker"}}}},
    Rule{Topic::call, "a call", {{
        {node, "starts at once and runs up to its first wait"},
        {blocking | threads | futures, "runs to its end before the caller goes on"},
        {lazy, "starts only when it is waited for"}}}},
    Rule{Topic::call_as_operand, "a call in `all` or `race`", {{
        {node, "has been running since it was made"},
        {asyncio, "becomes a task, and the waiter resumes two turns after it ends"},
        {tokio, "is polled inside the waiting task, in the order listed"},
        {loops, "becomes a task at the back of the queue"}}}},
    Rule{Topic::sleep_zero, "`sleep 0`", {{
        {node | tokio, "sets a timer, which fires only after the work that is ready"},
        {asyncio, "is just a yield"}}}},
    Rule{Topic::spawn, "a spawned task", {{
        {node, "starts at once and runs up to its first wait"},
        {blocking, "is an ordinary call, which runs to its end before its parent goes on"},
        {threads, "starts at once on a thread of its own"},
        {futures, "starts as soon as a thread of the pool is free"},
        {asyncio | tokio | one_loop, "is queued, and cannot start until its parent suspends"},
        {sharing, "starts on any worker that is free, even while its parent runs on"},
        {round_robin, "is dealt to one worker, and starts when that one is free"}}}},
    Rule{Topic::finished_operand, "waiting for something that has finished", {{
        {node, "still suspends, and resumes from the microtask queue"},
        {lazy, "carries straight on"}}}},
    Rule{Topic::finished_operands, "`all` or `race` over what has already finished", {{
        {node, "takes two microtasks"},
        {asyncio, "takes two turns"},
        {tokio, "carries straight on"}}}},
    Rule{Topic::winner, "a `race` in which several have finished", {{
        {node, "takes the result of the first to finish"},
        {asyncio | tokio, "takes the result of the first listed"}}}},
    Rule{Topic::return_from_call, "a function that awaits a call", {{
        {node, "resumes from the microtask queue after that call ends"},
        {lazy, "goes on the moment that call ends"}}}},
    Rule{Topic::early_decision, "a decided `race` or a failed `all`", {{
        {node | asyncio | tokio, "does not wait for the rest"},
        {loops, "cancels the rest and waits for them to end"}}}},
    Rule{Topic::main, "main", {{
        {tokio, "is outside the run queue: it is polled once a round, after the queue has emptied and the timers have fired"},
        {node | asyncio | one_loop, "waits in the same queue as everything else"}}}},
    Rule{Topic::yield, "a task that yields", {{
        {node, "resumes in the immediates phase, after every microtask"},
        {asyncio | one_loop, "goes to the back of the ready queue"},
        {tokio, "resumes only after the run queue has emptied"}}}},
    Rule{Topic::timers, "a due timer", {{
        {node, "waits for the microtasks to run out, and all that it wakes runs before the next timer"},
        {asyncio, "fires with the others in the next turn, and its task resumes a turn later"},
        {tokio, "fires with the others once the run queue is empty, and its task joins that queue"},
        {one_loop, "fires with the others between turns, and its task joins the ready queue"}}}},
    Rule{Topic::wake, "a task whose wait is over", {{
        {node, "resumes as a microtask, ahead of every timer and yield"},
        {asyncio, "resumes in a later turn, with one more for `all` or `race`"},
        {tokio, "joins the run queue, ahead of every timer and yield"},
        {one_loop, "goes to the back of the ready queue"}}}},
    Rule{Topic::ready_work, "work that is ready", {{
        {node, "runs in phases, with the microtasks drained after each timer and each yield"},
        {asyncio, "runs in turns, and a timer, `all` or `race` takes an extra turn to wake its task"},
        {tokio, "runs in rounds: main, the run queue until it is empty, the timers, the yields"},
        {blocking, "runs in the order written, one thing at a time"},
        {one_loop, "runs first in, first out, on one thread"},
        {parallel, "runs on several threads at once, so the order within one moment is a race"}}}},
};
// clang-format on

std::string_view phrase_for(const Rule& rule, std::string_view column) {
    for (const Phrase& phrase : rule.phrases) {
        if ((phrase.columns & family_of(column)) != 0) return phrase.text;
    }
    return {};
}

}  // namespace

std::optional<std::string> contrast(Topic topic, std::string_view a, std::string_view b) {
    for (const Rule& rule : rules) {
        if (rule.topic != topic) continue;
        const std::string_view on_a = phrase_for(rule, a);
        const std::string_view on_b = phrase_for(rule, b);
        if (on_a.empty() || on_b.empty() || on_a == on_b) break;
        return fmt::format("On {}, {} {}; on {}, it {}", a, rule.subject, on_a, b, on_b);
    }
    return std::nullopt;
}

std::string no_contrast(std::string_view a, std::string_view b) {
    if ((family_of(a) & parallel) != 0 && (family_of(b) & parallel) != 0) {
        return fmt::format(
            "Both {} and {} run on several threads, so the order within one moment is a race.", a,
            b);
    }
    return fmt::format("No rule tells {} from {} here: the timing of these two runs differed.", a,
                       b);
}

bool calls_are_lazy(std::string_view column) {
    return (family_of(column) & lazy) != 0;
}

}  // namespace weft::scenario
