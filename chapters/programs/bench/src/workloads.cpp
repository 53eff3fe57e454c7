#include <weft/workloads.hpp>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstring>
#include <numeric>

#include <weft/callback.hpp>
#include <weft/channel.hpp>
#include <weft/fork_join.hpp>
#include <weft/sleep.hpp>
#include <weft/socket.hpp>
#include <weft/task.hpp>

namespace weft::bench {
namespace {

using u64 = std::uint64_t;
using std::chrono::milliseconds;

Coro<u64> sum_of(std::vector<Task<u64>> tasks) {
    u64 sum = 0;
    for (Task<u64>& each : tasks) {
        const Task<u64> task = std::move(each);  // dropped once it is joined, as Tokio's handle is
        sum += co_await task;
    }
    co_return sum;
}

// Spawns job(0) to job(count - 1), then joins them all.
template <Coro<u64> (*job)(u64)>
Coro<u64> spawn_each(u64 count) {
    std::vector<Task<u64>> tasks;
    tasks.reserve(count);
    for (u64 i = 0; i < count; ++i) tasks.push_back(spawn(job(i)));
    co_return co_await sum_of(std::move(tasks));
}

Coro<u64> identity(u64 i) {
    co_return i;
}

Coro<u64> yield_often(u64 /*i*/) {
    u64 count = 0;
    for (; count < 1000; ++count) co_await yield();
    co_return count;
}

Coro<u64> nap(u64 i) {
    const u64 delay = 1 + ((i * 2654435761) >> 16) % 100;
    co_await sleep(milliseconds(delay));
    co_return delay;
}

Coro<u64> mix(u64 i) {
    u64 x = i + 1;
    for (int round = i % 2 == 0 ? 280'000 : 14'000; round > 0; --round) {
        x ^= x << 13;
        x ^= x >> 7;
        x ^= x << 17;
    }
    co_return x >> 32;
}

Coro<> answer(Channel<u64> pings, Channel<u64> pongs, u64 count) {
    for (u64 i = 0; i < count; ++i) {
        const std::optional<u64> ping = co_await pings.receive();
        co_await pongs.send(*ping + 1);
    }
}

Coro<u64> ping_pong(u64 count) {
    const Channel<u64> pings(1);
    const Channel<u64> pongs(1);
    const Task<> partner = spawn(answer(pings, pongs, count));
    u64 sum = 0;
    for (u64 i = 0; i < count; ++i) {
        co_await pings.send(i);
        const std::optional<u64> pong = co_await pongs.receive();
        sum += *pong;
    }
    co_await partner;
    co_return sum;
}

constexpr u64 producer_count = 8;

Coro<> produce(Channel<u64> channel, u64 first, u64 count) {
    for (u64 i = first; i < count; i += producer_count) co_await channel.send(i);
}

Coro<u64> fan_in(u64 count) {
    const Channel<u64> channel(128);
    std::array<Task<>, producer_count> producers;
    for (u64 p = 0; p < producer_count; ++p) producers[p] = spawn(produce(channel, p, count));
    u64 sum = 0;
    for (u64 i = 0; i < count; ++i) {
        const std::optional<u64> message = co_await channel.receive();
        sum += *message;
    }
    for (const Task<>& producer : producers) co_await producer;
    co_return sum;
}

struct Span {
    u64 first;
    u64 count;

    [[nodiscard]] u64 parts() const { return std::min<u64>(count, 10); }
    [[nodiscard]] Span part(u64 j) const {
        const u64 begin = count * j / parts();
        return {first + begin, count * (j + 1) / parts() - begin};
    }
};

Coro<u64> skynet(Span span) {
    if (span.count == 1) co_return span.first;
    const auto child = [span](u64 j) { return skynet(span.part(j)); };
    const std::vector<u64> sums = co_await fork_join(span.parts(), child);
    co_return std::reduce(sums.begin(), sums.end());
}

Coro<u64> skynet_by_spawn(Span span) {
    if (span.count == 1) co_return span.first;
    std::vector<Task<u64>> children;
    children.reserve(span.parts());
    for (u64 j = 0; j < span.parts(); ++j) children.push_back(spawn(skynet_by_spawn(span.part(j))));
    co_return co_await sum_of(std::move(children));
}

Coro<u64> fib(u64 n) {
    if (n < 2) co_return n;
    const std::pair<u64, u64> parts = co_await fork_join(fib(n - 2), fib(n - 1));
    co_return parts.first + parts.second;
}

Coro<u64> fib_by_spawn(u64 n) {
    if (n < 2) co_return n;
    const Task<u64> spawned = spawn(fib_by_spawn(n - 1));
    const u64 called = co_await fib_by_spawn(n - 2);
    const u64 joined = co_await spawned;
    co_return called + joined;
}

std::atomic<u64> parked_count = 0;

Coro<> park() {
    ++parked_count;
    co_await sleep(std::chrono::hours(1));
}

Coro<u64> parked(u64 count) {
    parked_count = 0;
    for (u64 i = 0; i < count; ++i) spawn(park());
    while (parked_count < count) co_await sleep(milliseconds(1));
    co_return parked_count;
}

constexpr u64 connection_count = 64;
constexpr std::size_t message_size = 64;

Coro<u64> echo_server(Socket socket) {
    std::array<char, 1024> buffer{};
    while (true) {
        const std::size_t size = co_await socket.read(buffer);
        if (size == 0) co_return 0;
        co_await socket.write_all({buffer.data(), size});
    }
}

Coro<u64> echo_client(Socket socket, u64 first, u64 count) {
    std::array<char, message_size> request{};
    std::array<char, 1024> reply{};
    u64 sum = 0;
    for (u64 i = first; i < count; i += connection_count) {
        std::memcpy(request.data(), &i, sizeof i);
        co_await socket.write_all({request.data(), request.size()});
        for (std::size_t filled = 0; filled < message_size;) {
            const std::size_t size = co_await socket.read(std::span(reply).subspan(filled));
            if (size == 0) throw std::runtime_error("the echo was cut short");
            filled += size;
        }
        u64 echoed = 0;
        std::memcpy(&echoed, reply.data(), sizeof echoed);
        sum += echoed;
    }
    co_return sum;
}

Coro<u64> echo(u64 count) {
    const TcpListener listener(Address::loopback());
    std::array<Socket, connection_count> clients;
    std::array<Socket, connection_count> servers;
    for (u64 c = 0; c < connection_count; ++c) {
        clients[c] = co_await Socket::connect(listener.address());
        servers[c] = co_await listener.accept();
    }
    std::vector<Task<u64>> tasks;
    for (u64 c = 0; c < connection_count; ++c) {
        tasks.push_back(spawn(echo_server(std::move(servers[c]))));
        tasks.push_back(spawn(echo_client(std::move(clients[c]), c, count)));
    }
    co_return co_await sum_of(std::move(tasks));
}

Coro<> keep_busy() {
    while (true) {
        const Time end = now() + std::chrono::microseconds(10);
        while (now() < end) continue;
        co_await yield();
    }
}

// Gives the 99th percentile of how late a sleep ends, in microseconds, with every worker busy.
Coro<u64> lateness(u64 count) {
    for (int i = 0; i < 32; ++i) spawn(keep_busy());
    std::vector<Duration> late(count);
    for (Duration& one : late) {
        const Time deadline = now() + milliseconds(1);
        co_await sleep(milliseconds(1));
        one = now() - deadline;
    }
    std::sort(late.begin(), late.end());
    co_return late[count * 99 / 100] / std::chrono::microseconds(1);
}

template <Coro<u64> (*node)(Span)>
Coro<u64> from_root(u64 count) {
    return node({0, count});
}

using Figure = Workload::Figure;
constexpr u64 million = 1'000'000;

// The largest sizes are those that still fit in a few gigabytes and minutes.
constexpr std::array all{
    Workload{"spawn_join", million, 20 * million, Figure::time, spawn_each<identity>},
    Workload{"yield", 1000, million, Figure::time, spawn_each<yield_often>},
    Workload{"ping_pong", million, 1000 * million, Figure::time, ping_pong},
    Workload{"fan_in", million, 1000 * million, Figure::time, fan_in},
    Workload{"skynet", million, 20 * million, Figure::time, from_root<skynet>,
             from_root<skynet_by_spawn>},
    Workload{"fib", 30, 36, Figure::time, fib, fib_by_spawn},
    Workload{"timers", million, 20 * million, Figure::cpu_time, spawn_each<nap>},
    Workload{"parked", million, 20 * million, Figure::bytes_per_task, parked},
    Workload{"uneven", 2000, million, Figure::time, spawn_each<mix>},
    Workload{"echo", 200'000, 20 * million, Figure::time, echo},
    Workload{"lateness", 1000, 100'000, Figure::microseconds, lateness},
};

}  // namespace

std::span<const Workload> workloads() {
    return all;
}

}  // namespace weft::bench
