// The events of one run, as they were reported.
#pragma once

#include <string>
#include <vector>

#include <weft/timeline.hpp>

namespace weft::timeline {

struct Event : TraceEvent {
    std::string kept_text;  // in place of `text`, which did not outlive the report
};

struct Recording {
    std::string title;
    TimelineSource source;
    std::vector<Event> events;
    std::size_t dropped = 0;  // the events past Timeline::max_events
};

}  // namespace weft::timeline
