// What happened on one loop, in order and with the time. For chapter 05 and later.
#pragma once

#include <fmt/format.h>

#include <string>
#include <vector>

#include <weft/event_loop.hpp>

namespace weft::test {

using Order = std::vector<std::string>;

struct Diary {
    void note(std::string_view event) { lines.emplace_back(event); }
    // Notes "EVENT at 1500ms".
    void timed(std::string_view event) {
        note(fmt::format("{} at {}ms", event, now() / std::chrono::milliseconds{1}));
    }

    Order lines;
};

// Notes the time at which it is destroyed, to show when a coroutine unwinds.
class Farewell {
public:
    Farewell(Diary& diary, std::string event) : diary_(diary), event_(std::move(event)) {}
    Farewell(const Farewell&) = delete;
    ~Farewell() { diary_.timed(event_); }

private:
    Diary& diary_;
    std::string event_;
};

struct VirtualLoop : EventLoop {
    VirtualLoop() : EventLoop(std::make_unique<VirtualClock>()) {}
};

}  // namespace weft::test
