#include <weft/semantics/chance.hpp>

#include <weft/trace.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <random>

namespace weft::semantics {
namespace {

using scenario::Race;
using scenario::Result;
using Detours = std::map<std::size_t, int>;

constexpr std::size_t search_steps = 60'000;  // of the interpreter, over all the runs of a search
constexpr int samples = 4;
constexpr std::size_t detours_per_sample = 64;

std::string two_timers(const Fork& fork) {
    const auto [first, second] = std::minmax(fork.line, fork.other_line);
    if (first == second) return fmt::format("Two timers of line {}", first);
    return fmt::format("The timers of lines {} and {}", first, second);
}

std::string explain(const Fork& fork) {
    switch (fork.hazard) {
        case Hazard::same_deadline:
            return two_timers(fork) +
                   " have the same deadline, so nothing promises which fires first, or that they "
                   "fire together.";
        case Hazard::due_this_instant:
            return fmt::format(
                "The timer of line {} reaches its deadline at {} ms, just as other work is ready, "
                "and either may go first.",
                fork.line, fork.at_ms);
        case Hazard::shared_duration:
            return two_timers(fork) +
                   " are both overdue, and Node, which keeps a list for each duration, may not "
                   "fire them in order of deadline.";
        case Hazard::yield_and_overdue_timer:
            return fmt::format(
                "The timer of line {} is overdue while a yield is pending, and either may go "
                "first.",
                fork.line);
        case Hazard::order_at_exit:
            return "Several tasks are unfinished when main ends, and nothing promises the order in "
                   "which they are cleaned up.";
        case Hazard::task_started_at_exit:
            return fmt::format(
                "The function of line {} becomes a task while asyncio closes down, and nothing "
                "promises how far it gets.",
                fork.line);
    }
    return {};
}

// The last detour taken before the results part.
Race blame(const Chance& chance, const Result& usual, const Result& other, std::size_t parting) {
    const auto time_in = [parting](const Result& result) {
        return parting < result.events.size() ? result.events[parting].at_ms : result.total_ms;
    };
    const Fork* culprit = &chance.forks[chance.detours.begin()->first];
    for (const auto& [index, way] : chance.detours) {
        if (index >= chance.forks.size()) break;
        if (chance.forks[index].at_ms > std::min(time_in(usual), time_in(other))) break;
        culprit = &chance.forks[index];
    }
    return {culprit->at_ms, culprit->line, explain(*culprit)};
}

class Search {
public:
    Search(const Model& model, const Result& usual)
        : model_(model), usual_(usual), runs_left_(search_steps / (usual.steps.size() + 1)) {}

    // Every single detour, then every pair, and so on: all of them, if the program is small.
    std::optional<Race> fewest_detours_first(const std::vector<Fork>& forks) {
        extend({}, forks);
        for (; !untried_.empty(); untried_.pop_front()) {
            Chance chance{.detours = untried_.front()};
            if (auto race = attempt(chance)) return race;
            extend(chance.detours, chance.forks);
        }
        return std::nullopt;
    }

    // Many detours at once, for a program with too many forks to try one by one.
    std::optional<Race> sample(std::size_t forks) {
        std::minstd_rand random(forks);
        for (int count = 0; count < samples && cut_short_; ++count) {
            Chance chance;
            for (std::size_t n = 0; n < std::min(forks, detours_per_sample); ++n) {
                chance.detours[random() % forks] = 1;
            }
            if (auto race = attempt(chance)) return race;
        }
        return std::nullopt;
    }

private:
    std::optional<Race> attempt(Chance& chance) {
        const Result other = model_(chance);
        const auto parting = first_difference(usual_, other);
        if (!parting) return std::nullopt;
        return blame(chance, usual_, other, *parting);
    }

    void extend(const Detours& taken, const std::vector<Fork>& forks) {
        const std::size_t first = taken.empty() ? 0 : taken.rbegin()->first + 1;
        for (std::size_t index = first; index < forks.size(); ++index) {
            for (int way = 1; way < forks[index].ways; ++way) {
                cut_short_ = runs_left_ == 0;
                if (cut_short_) return;
                --runs_left_;
                untried_.emplace_back(taken)[index] = way;
            }
        }
    }

    const Model& model_;
    const Result& usual_;
    std::size_t runs_left_;
    std::deque<Detours> untried_;
    bool cut_short_ = false;
};

}  // namespace

std::optional<Race> find_race(const Model& model, const Result& usual,
                              const std::vector<Fork>& forks) {
    const TraceScope untraced(nullptr);
    Search search(model, usual);
    if (auto race = search.fewest_detours_first(forks)) return race;
    return search.sample(forks.size());
}

}  // namespace weft::semantics
