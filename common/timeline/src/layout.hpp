// Where things go in a picture of lanes, be it of characters or of pixels.
//
// A task runs for microseconds, or on a virtual clock for no time at all, and waits for seconds. To
// scale, its running would not show. So each step that changes a lane gets a least width, and time
// fills the rest. Runs that are drawn together share both measures.
#pragma once

#include <chrono>
#include <span>
#include <string>
#include <vector>

#include "story.hpp"

namespace weft::timeline {

struct Tick {
    double x = 0;
    std::string label;
};

struct Stretch {
    double from = 0;
    double to = 0;
};

// Positions go from 0 to 1.
struct Axis {
    std::vector<double> x;  // of each step, and then of the end
    std::vector<Tick> ticks;
    std::vector<Stretch> stretches;  // the parts that are wider than their time

    [[nodiscard]] int cell(int step, int cells) const;
};

std::vector<Axis> lay_out(std::span<const Story> stories);

// A line of the picture: one lane, or all those for which there was no room.
struct Row {
    std::string name;
    std::span<const Lane> lanes;
};

std::vector<Row> rows_of(std::span<const Lane> lanes, std::size_t most);

// The state to show in each of a row's cells.
std::vector<State> paint(const Row& row, const Axis& axis, int cells);

// Such as "spawned: 1 s in all".
std::string heading_of(const Story& story);

}  // namespace weft::timeline
