// How weft-compare talks to a reader's program, once that is linked with host.cpp.
//
//     PROGRAM run STAGE [TRACE]           runs main_task, and writes the trace to a file
//     PROGRAM draw FILE [TITLE TRACE]...  draws those traces as one timeline
#pragma once

#include <string_view>

namespace weft::compare {

// Each ends a line of standard output: as the run starts, and as it ends.
inline constexpr std::string_view start_mark = "\x01weft: start";
inline constexpr std::string_view end_mark = "\x01weft: end";

inline constexpr int refused_status = 77;  // the stage cannot run here; standard error says why

}  // namespace weft::compare
