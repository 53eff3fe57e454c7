// Chapter 11: hand the whole operation over, and hear when it is done.
#include <fmt/format.h>

#include <thread>

#include <async_download.hpp>
#include <weft/demo.hpp>
#include <weft/demo_server.hpp>
#include <weft/file.hpp>
#include <weft/pool_driver.hpp>
#include <weft/sleep.hpp>
#include <weft/uring_driver.hpp>
#include <wire.hpp>

#include "demo/count_calls.hpp"

namespace {

using namespace std::chrono_literals;
using namespace weft;
using namespace weft::demo;

struct Choice {
    const char* name;
    std::unique_ptr<Driver> (*make)();
};

template <class AnyDriver>
std::unique_ptr<Driver> make() {
    return std::make_unique<AnyDriver>();
}

// Calls `use(choice)` for each driver, or says why one cannot be had.
template <class Use>
void on_each_driver(Use use) {
    for (const Choice& choice :
         {Choice{"reactor", make<ReactorDriver>}, Choice{"proactor-pool", make<PoolDriver>},
          Choice{"proactor-uring", make<UringDriver>}}) {
        try {
            choice.make();
            use(choice);
        } catch (const UringRefused& refusal) {
            fmt::print("{:<15} skipped: {}\n", choice.name, refusal.what());
        }
    }
}

Coro<> tick_three_times() {
    for (int i = 0; i < 3; ++i) {
        co_await sleep(100ms);
        print_timed("tick");
    }
}

Coro<> read_from(File file) {
    co_await yield();
    std::array<char, 16> buffer{};
    const std::size_t size = co_await file.read(buffer);
    print_timed(fmt::format("read {} bytes", size));
}

// No disk is slow on demand, so a pipe stands for one: a read of it holds its thread for 0.5 s.
void read_slow_file(std::unique_ptr<Driver> driver) {
    std::array<int, 2> ends{};
    checked(pipe(ends.data()), "pipe");
    const std::jthread disk([out = Fd(ends[1])] {
        std::this_thread::sleep_for(500ms);
        checked(write(out.get(), "hello", 5), "write");
    });
    run_with(std::move(driver), when_all(tick_three_times(), read_from(File(Fd(ends[0])))));
}

// An operation whose completion handler prints what was read.
struct PrintedRead : Operation {
    explicit PrintedRead(int socket) : Operation({.kind = Kind::receive, .fd = socket}) {
        data = buffer.data();
        size = buffer.size();
    }
    void complete() noexcept override {
        say("4 dispatch:    the proactor has called the completion handler");
        say("5 process:     the buffer already holds '" + std::string(buffer.data()) + "'");
    }
    std::array<char, 16> buffer{};
};

void five_steps() {
    const Wire wire;
    PrintedRead read(wire.near.get());
    PoolDriver proactor;

    say("1 initiate:    submit a read, with its buffer and its handler");
    proactor.submit(read);
    say("2 receive:     bytes arrive, and are copied into the buffer");
    wire.deliver("hello");
    say("3 demultiplex: ask which operations are done");
    while (proactor.has_io_pending()) proactor.wait(never);
}

void twenty_downloads() {
    const TraceScope untraced(nullptr);
    const DemoServer server({.delay = 200ms});
    on_each_driver([&](const Choice& choice) {
        fmt::print("{:<15} ", choice.name);
        timed([&] { run_with(choice.make(), download_files(server.urls(20))); });
    });
}

constexpr int messages = 1000;

// Sends a byte and reads one, or the other way about, `rounds` times.
Coro<> play_ball(Socket socket, bool serving, int rounds) {
    std::array<char, 1> ball{};
    for (int i = 0; i < rounds; ++i) {
        if (serving) co_await socket.write("o");
        co_await socket.read(ball);
        if (!serving) co_await socket.write("o");
    }
}

void exchange_messages(const Choice& choice, int connections) {
    const int rounds = messages / 2 / connections;
    std::vector<Coro<>> players;
    for (int i = 0; i < connections; ++i) {
        Wire wire;
        players.push_back(play_ball(as_socket(std::move(wire.near)), false, rounds));
        players.push_back(play_ball(as_socket(std::move(wire.far)), true, rounds));
    }
    run_with(choice.make(), when_all(std::move(players)));
}

void system_calls() {
    const TraceScope untraced(nullptr);
    for (const int connections : {1, 25}) {
        fmt::print("-- connections: {}\n{:<15} {:>12} {:>13} {:>14}\n", connections, "",
                   "system calls", "recv and send", "CPU a message");
        on_each_driver([&](const Choice& choice) {
            const auto work = [&] { exchange_messages(choice, connections); };
            const Stopwatch watch;
            work();
            const std::string cpu = time_text(watch.cpu_seconds() / messages);
            if (const std::optional<Calls> calls = count_calls(work)) {
                fmt::print("{:<15} {:>12} {:>13} {:>14}\n", choice.name, calls->all,
                           calls->transfers, cpu);
            } else {
                fmt::print("{:<15} {:>26} {:>14}\n", choice.name, "could not be traced", cpu);
            }
        });
    }
}

}  // namespace

int main(int argc, char** argv) {
    return run_parts(
        argc, argv, "11", "The proactor: hand the operation over, and hear when it is done.",
        {{"stall", "A slow file on a reactor", [] { read_slow_file(make<ReactorDriver>()); }},
         {"steps", "The five steps", five_steps},
         {"file", "A slow file on a proactor", [] { read_slow_file(make_best_driver()); }},
         {"downloads", "Twenty downloads on each driver", twenty_downloads},
         {"calls", "The system calls behind 1,000 messages", system_calls}});
}
