// Chapter 12: a server that appends to a file, and what the runtime does with one request.
#include <fmt/core.h>
#include <sys/timerfd.h>

#include <future>

#include <weft/demo.hpp>
#include <weft/pool_driver.hpp>
#include <weft/remote.hpp>
#include <weft/server.hpp>

#include "demo/parts.hpp"
#include "demo/seven_steps.hpp"

using namespace weft;
using namespace weft::demo;

namespace {

constexpr std::string_view post_hello =
    "POST /info HTTP/1.1\r\nHost: demo\r\nContent-Length: 5\r\nConnection: close\r\n\r\nhello";
constexpr std::string_view get_health =
    "GET /health HTTP/1.1\r\nHost: demo\r\nConnection: close\r\n\r\n";

// The clients are plain threads, outside the runtime that is being watched.
using Clients = std::function<void(const Address&)>;

Duration time_request(BlockingSocket socket, std::string_view request) {
    RealClock stopwatch;
    socket.write_all(request);
    std::array<char, 256> reply{};
    while (socket.read(reply) > 0) continue;
    return stopwatch.now();
}

// Calls `clients` on another thread, and then `stop`, even if they fail.
std::future<void> start(const Clients& clients, Address address, std::function<void()> stop) {
    return std::async(std::launch::async, [&clients, address, stop = std::move(stop)] {
        Outcome<void> outcome;
        auto visit = [&] { clients(address); };
        outcome.set_from(visit);
        stop();
        outcome.take();
    });
}

Coro<> serve_for(const Clients& clients, Disk& disk) {
    RecordFile file(disk);
    TcpListener listener(Address::loopback());
    const Address address = listener.address();
    const Task<> server = spawn(serve(std::move(listener), file));
    const Remote remote(this_loop->runtime());
    auto visits = start(clients, address, [&] { remote.post([server] { server.cancel(); }); });
    try {
        co_await server;
    } catch (const Cancelled&) {
        visits.get();
    }
}

void serve_on(std::unique_ptr<Driver> driver, const Clients& clients, Disk& disk) {
    EventLoop runtime(std::make_unique<RealClock>(), std::move(driver));
    run(runtime, serve_for(clients, disk));
}

std::pair<const char*, std::unique_ptr<Driver>> make_proactor() {
    try {
        return {"proactor-uring", std::make_unique<UringDriver>()};
    } catch (const UringRefused&) {
        return {"proactor-pool", std::make_unique<PoolDriver>()};
    }
}

void steps() {
    SevenSteps trace;
    const TraceScope scope(&trace);
    FileDisk disk(scratch_file());
    const Clients client = [&](const Address& address) {
        BlockingSocket socket = BlockingSocket::connect(address);
        trace.reading.wait();
        time_request(std::move(socket), post_hello);
    };
    serve_on(make_proactor().second, client, disk);
    trace.print();
}

// Its sync is a read of a kernel timer: a call on a file that really does take 300 ms.
struct SlowDisk : ToyDisk {
    Coro<> sync() override {
        const File timer{Fd(checked(timerfd_create(CLOCK_MONOTONIC, 0), "timerfd_create"))};
        const itimerspec once{.it_value = {.tv_nsec = 300'000'000}};
        checked(timerfd_settime(timer.fd(), 0, &once, nullptr), "timerfd_settime");
        syncing.count_down();
        std::array<char, 8> ticks{};
        if (this_loop != nullptr) {
            co_await timer.read(ticks);
        } else {
            checked(read(timer.fd(), ticks.data(), ticks.size()), "read");
        }
    }

    std::latch syncing{1};
};

// One client posts. While its record is being synced, another asks for /health.
Clients two_clients(const char* stage, SlowDisk& disk) {
    return [stage, &disk](const Address& address) {
        auto post = std::async(std::launch::async, time_request, BlockingSocket::connect(address),
                               post_hello);
        disk.syncing.wait();
        const Duration health = time_request(BlockingSocket::connect(address), get_health);
        fmt::print("{:<15} {:>7} ms {:>9} ms\n", stage, milliseconds(post.get()),
                   milliseconds(health));
    };
}

void slow_on_blocking() {
    SlowDisk disk;
    RecordFile file(disk);
    BlockingListener listener(Address::loopback());
    const Doorbell stop;
    const Clients clients = two_clients("blocking", disk);
    auto visits = start(clients, listener.address(), [&] { stop.ring(); });
    serve_blocking(std::move(listener), file, stop);
    visits.get();
}

void slow_on(const char* stage, std::unique_ptr<Driver> driver) {
    SlowDisk disk;
    serve_on(std::move(driver), two_clients(stage, disk), disk);
}

void slow() {
    fmt::print("{:<15} {:>10} {:>12}\n", "stage", "POST /info", "GET /health");
    {
        const TraceScope untraced(nullptr);  // a timeline shows the last row
        slow_on_blocking();
        slow_on("reactor", std::make_unique<ReactorDriver>());
    }
    auto [stage, proactor] = make_proactor();
    slow_on(stage, std::move(proactor));
}

}  // namespace

int main(int argc, char** argv) {
    return run_parts(
        argc, argv, "12", "A server that appends to a file.",
        {{"naive", "The obvious handler", [] { run_virtually(naive()); }},
         {"batches", "Group commit, with a sync of 10 ms", [] { run_virtually(batches()); }},
         {"steps", "One request's seven steps", steps},
         {"slow", "A slow disk, and another client", slow},
         {"measure", "What sharing a sync is worth", measure}});
}
