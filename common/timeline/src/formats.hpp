// The ways to draw runs. Each story has at least one step.
// destination.cpp knows an earlier drawing by how it starts.
#pragma once

#include <span>
#include <string>

#include "layout.hpp"
#include "story.hpp"

namespace weft::timeline {

inline constexpr const char* nothing_recorded = "This run reported no events to draw.";

std::string to_terminal(std::span<const Story> stories, bool colour);
std::string to_svg(std::span<const Story> stories);
std::string to_page(std::span<const Story> stories);
std::string to_chrome_trace(std::span<const Story> stories);

// For the page: one run's lanes as an SVG of the given width, with the legend. Its
// root tells the page's script where the axis is, and each task's row has that task's number.
std::string lanes_svg(const Story& story, const Axis& axis, int width);

}  // namespace weft::timeline
