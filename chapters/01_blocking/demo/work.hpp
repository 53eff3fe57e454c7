// The two kinds of work that the demos of chapters 01 to 03 time: waiting, and computing.
#pragma once

#include <fmt/format.h>

#include <download.hpp>
#include <weft/demo.hpp>
#include <weft/demo_server.hpp>
#include <weft/thread_trace.hpp>

namespace weft::demo {

inline constexpr DemoServerOptions slow_server{.delay = std::chrono::milliseconds{200}};

// download, with a lane in the timeline and a line on the screen.
inline std::string fetch(const Url& url) {
    const ThreadLane lane(url.last_segment(), sink());
    std::string body = [&] {
        const BlockingCall call("download");
        return download(url);
    }();
    say(fmt::format("{}: {} bytes", url.last_segment(), body.size()));
    return body;
}

// Arithmetic that keeps a core busy for a tenth of a second or so, and never waits.
inline void compute() {
    const ThreadLane lane("compute", sink());
    volatile unsigned state = 1;  // volatile, or the compiler would drop the loop
    for (unsigned i = 0; i < 50'000'000; ++i) state = state / 3 * 7 + i;
}

}  // namespace weft::demo
