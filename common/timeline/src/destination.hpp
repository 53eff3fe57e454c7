// Where a drawing goes: the terminal, or a file in the format that its name says.
//
// A file is replaced only if it is empty or an earlier timeline, and only by a whole drawing.
#pragma once

#include <span>
#include <string>

#include "story.hpp"

namespace weft::timeline {

// Throws a UsageError if a drawing could not go there.
void check_destination(const std::string& file);

void write_drawing(const std::string& file, std::span<const Story> stories);

}  // namespace weft::timeline
