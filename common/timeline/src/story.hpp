// A run, worked out from its events: what each task did, and what each queue held. Every format
// draws from this. Step N is the Nth event, and a range of steps includes `from` but not `to`.
#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

#include "recording.hpp"

namespace weft::timeline {

// Where several share a spot in a picture, the later one here is shown.
enum class State : std::uint8_t { none, waiting, ready, blocking, running };
inline constexpr std::array state_names{"none", "waiting", "ready", "blocking", "running"};

inline const char* name_of(State state) {
    return state_names.at(static_cast<std::size_t>(state));
}

struct Span {
    State state = State::none;
    int from = 0;
    int to = 0;
    std::string label;
};

struct Mark {
    enum class Kind : std::uint8_t { print, cancel, failure, steal };
    Kind kind{};
    int step = 0;
    std::string text;
    int victim = 0;  // of a steal: that worker's lane
};

struct Lane {
    std::string name;
    std::vector<Span> spans;
    std::vector<Mark> marks;
};

// Something with members that come and go, such as a queue or the set of timers.
struct Panel {
    std::string title;
    std::vector<Span> members;  // in the order of their coming
};

struct Place {
    const char* file = "";  // empty for the recording's own source
    unsigned line = 0;      // 0 if it is not known
};

struct Step {
    std::chrono::nanoseconds at{};  // since the first step, and never less than the one before
    std::string sentence;
    int task = -1;
    Place place;
    bool drawn = false;  // it changes a lane
};

struct Story {
    std::string title;
    TimelineSource source;
    std::string cut;  // says that the recording was cut short, if it was
    std::vector<Step> steps;
    std::vector<Lane> workers;  // empty unless several share the tasks
    std::vector<Lane> tasks;
    std::vector<Panel> panels;
    std::vector<Span> output;
};

Story tell(const Recording& recording);

}  // namespace weft::timeline
