#include "layout.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "text.hpp"

namespace weft::timeline {
namespace {

using std::chrono::nanoseconds;

constexpr double widest_step = 0.02;
constexpr double share_of_steps = 0.45;

// The least of 1, 2, 5, 10, 20... that parts `longest` in at most six.
nanoseconds tick_interval(nanoseconds longest) {
    for (nanoseconds power{1};; power *= 10) {
        for (const int factor : {1, 2, 5}) {
            if (power * factor >= longest / 6) return power * factor;
        }
    }
}

// A time is marked where the clock first reaches it.
std::vector<Tick> ticks_of(const Story& story, const Axis& axis, nanoseconds interval) {
    std::vector<Tick> ticks{{0, time_text({})}};
    nanoseconds next = interval;
    for (std::size_t i = 1; i < story.steps.size(); ++i) {
        const nanoseconds before = story.steps[i - 1].at;
        for (; next <= story.steps[i].at; next += interval) {
            const double part = static_cast<double>((next - before).count()) /
                                static_cast<double>((story.steps[i].at - before).count());
            ticks.push_back({axis.x[i - 1] + part * (axis.x[i] - axis.x[i - 1]), time_text(next)});
        }
    }
    return ticks;
}

Axis place_steps(const Story& story, double least_step, double per_nanosecond) {
    Axis axis{.x = {0}};
    for (std::size_t i = 0; i < story.steps.size(); ++i) {
        const Step& step = story.steps[i];
        const nanoseconds until = i + 1 < story.steps.size() ? story.steps[i + 1].at : step.at;
        const double to_scale = static_cast<double>((until - step.at).count()) * per_nanosecond;
        const double from = axis.x.back();
        const bool stretched = step.drawn && to_scale < least_step;
        axis.x.push_back(from + (stretched ? least_step : to_scale));
        if (!stretched) continue;
        if (axis.stretches.empty() || from - axis.stretches.back().to > widest_step / 8) {
            axis.stretches.push_back({.from = from});
        }
        axis.stretches.back().to = axis.x.back();
    }
    return axis;
}

}  // namespace

int Axis::cell(int step, int cells) const {
    return std::min(static_cast<int>(x[step] * cells), cells - 1);
}

std::vector<Axis> lay_out(std::span<const Story> stories) {
    nanoseconds longest{1};
    double most_steps = 1;
    for (const Story& story : stories) {
        double drawn = 0;
        for (const Step& step : story.steps) drawn += step.drawn ? 1 : 0;
        most_steps = std::max(most_steps, drawn);
        longest = std::max(longest, story.steps.back().at);
    }
    const double least_step = std::min(widest_step, share_of_steps / most_steps);
    const double per_nanosecond =
        (1 - least_step * most_steps) / static_cast<double>(longest.count());

    std::vector<Axis> axes;
    double widest = least_step;
    for (const Story& story : stories) {
        axes.push_back(place_steps(story, least_step, per_nanosecond));
        widest = std::max(widest, axes.back().x.back());
    }
    for (std::size_t i = 0; i < axes.size(); ++i) {
        for (double& x : axes[i].x) x /= widest;
        for (Stretch& part : axes[i].stretches) part = {part.from / widest, part.to / widest};
        axes[i].ticks = ticks_of(stories[i], axes[i], tick_interval(longest));
    }
    return axes;
}

std::vector<Row> rows_of(std::span<const Lane> lanes, std::size_t most) {
    const std::size_t single = lanes.size() <= most ? lanes.size() : most - 1;
    std::vector<Row> rows;
    rows.reserve(single + 1);
    for (std::size_t i = 0; i < single; ++i) rows.push_back({lanes[i].name, lanes.subspan(i, 1)});
    if (single < lanes.size()) {
        rows.push_back({fmt::format("{} more", lanes.size() - single), lanes.subspan(single)});
    }
    return rows;
}

std::vector<State> paint(const Row& row, const Axis& axis, int cells) {
    // For each cell and state, how many spans begin there less how many end.
    std::vector<std::array<int, state_names.size()>> changes(cells + 1);
    for (const Lane& lane : row.lanes) {
        for (const Span& span : lane.spans) {
            const int first = axis.cell(span.from, cells);
            const auto state = static_cast<std::size_t>(span.state);
            ++changes[first][state];
            --changes[std::max(first + 1, axis.cell(span.to, cells))][state];
        }
    }
    std::vector<State> painted(cells, State::none);
    for (std::size_t state = 1; state < state_names.size(); ++state) {
        int open = 0;
        for (int cell = 0; cell < cells; ++cell) {
            open += changes[cell][state];
            if (open > 0) painted[cell] = static_cast<State>(state);
        }
    }
    return painted;
}

std::string heading_of(const Story& story) {
    return fmt::format("{}{}{} in all", story.title, story.title.empty() ? "" : ": ",
                       time_text(story.steps.back().at));
}

}  // namespace weft::timeline
