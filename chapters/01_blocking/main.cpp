// Chapter 01: where the time goes when a program waits.
#include <fmt/core.h>

#include <ladder.hpp>
#include <work.hpp>

namespace {

using namespace weft;
using namespace weft::demo;

void download_files(const std::vector<Url>& urls) {
    for (const Url& url : urls) fetch(url);
}

void downloads() {
    const DemoServer server(slow_server);
    timed([&] { download_files(server.urls(4)); });
}

void computing() {
    timed([] {
        for (int i = 0; i < 4; ++i) compute();
    });
}

struct Rung {
    const char* name;
    std::optional<double> here;    // in seconds
    std::optional<double> quoted;  // from "Latency numbers every programmer should know"
};

void latency_ladder() {
    constexpr std::size_t kib = 1024;
    const std::vector<Rung> rungs{
        {"load, within 16 KiB (L1 cache)", ladder::load_from(16 * kib), 0.5e-9},
        {"load, within 128 KiB (L2 cache)", ladder::load_from(128 * kib), 7e-9},
        {"lock and unlock a free mutex", ladder::lock_and_unlock(), 25e-9},
        {"load, within 256 MiB (memory)", ladder::load_from(256 * kib * kib), 100e-9},
        {"the cheapest system call", ladder::system_call(), {}},
        {"round trip on loopback", ladder::loopback_round_trip(), {}},
        {"read 4 KiB from the drive (SSD)", ladder::read_from_drive("/var/tmp"), 150e-6},
        {"round trip in a data centre", {}, 500e-6},
        {"round trip, California to Europe", {}, 150e-3},
    };
    const auto text = [](std::optional<double> time) { return time ? time_text(*time) : "-"; };
    fmt::print("{:34}{:>10}{:>10}{:>16}\n", "", "here", "quoted", "in L1 loads");
    for (const Rung& rung : rungs) {
        const std::optional<double> time = rung.here ? rung.here : rung.quoted;
        fmt::print("{:34}{:>10}{:>10}{:>16.0f}\n", rung.name, text(rung.here), text(rung.quoted),
                   time.value_or(0) / rungs.front().here.value_or(1));
    }
}

}  // namespace

int main(int argc, char** argv) {
    return run_parts(argc, argv, "01", "Blocking: one thing at a time.",
                     {{"downloads", "Four downloads, one after another", downloads},
                      {"compute", "Four computations, one after another", computing},
                      {"ladder", "The latency ladder of this machine", latency_ladder}});
}
