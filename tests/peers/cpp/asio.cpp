// The Asio peer: C++20 awaitables on one io_context. ../README.md defines the workloads.
#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <cstring>
#include <exception>
#include <latch>
#include <map>
#include <numeric>
#include <optional>
#include <thread>
#include <utility>
#include <vector>

// After <utility>, which Asio 1.22 uses without including it.
#include <asio.hpp>
#include <asio/experimental/concurrent_channel.hpp>

#include "measure.hpp"

namespace {

using namespace std::chrono_literals;
using asio::ip::tcp;

// A concrete executor type throughout avoids the type erasure of any_io_executor.
using Executor = asio::io_context::executor_type;
template <class T>
using Task = asio::awaitable<T, Executor>;
using Await = asio::use_awaitable_t<Executor>;
using Timer = asio::steady_timer::rebind_executor<Executor>::other;
using Socket = tcp::socket::rebind_executor<Executor>::other;
using Acceptor = tcp::acceptor::rebind_executor<Executor>::other;
using Channel =
    asio::experimental::basic_concurrent_channel<Executor, asio::experimental::channel_traits<>,
                                                 void(asio::error_code, u64)>;

constexpr Await await;
constexpr u64 producers = 8;
constexpr u64 connections = 64;
constexpr std::size_t message_bytes = 64;
// Larger than a message: a short read tells Asio that the socket is drained.
constexpr std::size_t buffer_bytes = 1024;

std::optional<asio::io_context> context;

Executor executor() {
    return context->get_executor();
}

// Queues the task that make() returns. A bare co_spawn would run it inside the caller, out of
// reach of the other threads.
void spawn(auto make, auto on_result) {
    asio::post(executor(), [=] {
        asio::co_spawn(executor(), make(), [=](std::exception_ptr error, u64 result) {
            if (error) std::rethrow_exception(error);
            on_result(result);
        });
    });
}

// Spawned tasks and one wait for them all: Asio has no thread-safe join handle.
class Group {
public:
    void run(u64& result, auto make) {
        pending_.fetch_add(1, std::memory_order_relaxed);
        spawn(make, [this, &result](u64 value) {
            result = value;
            if (arrive()) asio::dispatch(Waiter(std::move(*waiter_)));
        });
    }

    Task<void> wait() {
        const auto initiate = [this](Waiter waiter) {
            waiter_.emplace(std::move(waiter));
            if (arrive()) asio::post(Waiter(std::move(*waiter_)));
        };
        return asio::async_initiate<const Await&, void()>(initiate, await);
    }

private:
    using Waiter = asio::async_result<Await, void()>::handler_type;

    bool arrive() { return pending_.fetch_sub(1, std::memory_order_acq_rel) == 1; }

    std::atomic<u64> pending_ = 1;  // The running tasks, and wait() itself.
    std::optional<Waiter> waiter_;
};

// Spawns make(0) to make(count - 1), waits for them all and adds up their results.
Task<u64> sum_tasks(u64 count, auto make) {
    std::vector<u64> results(count);
    Group group;
    for (u64 i = 0; i < count; ++i) group.run(results[i], [&make, i] { return make(i); });
    co_await group.wait();
    co_return std::reduce(results.begin(), results.end());
}

Task<u64> spawn_join(u64 size) {
    return sum_tasks(size, [](u64 i) -> Task<u64> { co_return i; });
}

Task<u64> yield(u64 size) {
    return sum_tasks(size, [](u64) -> Task<u64> {
        u64 count = 0;
        for (; count < 1000; ++count) co_await asio::post(executor(), await);
        co_return count;
    });
}

// An asynchronous channel operation always goes through the scheduler, so each is tried first.
bool try_send(Channel& channel, u64 value) {
    return channel.try_send(asio::error_code(), value);
}

bool try_receive(Channel& channel, u64& value) {
    return channel.try_receive([&](asio::error_code, u64 received) { value = received; });
}

Task<u64> ping_pong(u64 size) {
    Channel ping(executor(), 1), pong(executor(), 1);
    const auto partner = [&]() -> Task<u64> {
        for (u64 i = 0, value = 0; i < size; ++i) {
            if (!try_receive(ping, value)) value = co_await ping.async_receive(await);
            if (!try_send(pong, value + 1)) co_await pong.async_send({}, value + 1, await);
        }
        co_return 0;
    };
    Group group;
    u64 unused = 0, sum = 0;
    group.run(unused, [&] { return partner(); });
    for (u64 i = 0, value = 0; i < size; ++i) {
        if (!try_send(ping, i)) co_await ping.async_send({}, i, await);
        if (!try_receive(pong, value)) value = co_await pong.async_receive(await);
        sum += value;
    }
    co_await group.wait();
    co_return sum;
}

Task<u64> fan_in(u64 size) {
    Channel channel(executor(), 128);
    const auto produce = [&](u64 first) -> Task<u64> {
        for (u64 i = first; i < size; i += producers) {
            if (!try_send(channel, i)) co_await channel.async_send({}, i, await);
        }
        co_return 0;
    };
    Group group;
    std::array<u64, producers> unused{};
    for (u64 p = 0; p < producers; ++p) group.run(unused[p], [&, p] { return produce(p); });
    u64 sum = 0;
    for (u64 i = 0, value = 0; i < size; ++i) {
        if (!try_receive(channel, value)) value = co_await channel.async_receive(await);
        sum += value;
    }
    co_await group.wait();
    co_return sum;
}

Task<u64> leaf(u64 index) {
    co_return index;
}

Task<u64> skynet(u64 first, u64 count) {
    if (count == 1) return leaf(first);
    const u64 parts = std::min<u64>(count, 10);
    return sum_tasks(parts, [=](u64 j) {
        const u64 begin = count * j / parts, end = count * (j + 1) / parts;
        return skynet(first + begin, end - begin);
    });
}

Task<u64> fib(u64 n) {
    if (n < 2) co_return n;
    Group group;
    u64 spawned = 0;
    group.run(spawned, [n] { return fib(n - 1); });
    const u64 inlined = co_await fib(n - 2);
    co_await group.wait();
    co_return spawned + inlined;
}

Task<u64> timers(u64 size) {
    return sum_tasks(size, [](u64 i) -> Task<u64> {
        const u64 delay = 1 + ((i * 2654435761) >> 16) % 100;
        Timer timer(executor(), std::chrono::milliseconds(delay));
        co_await timer.async_wait(await);
        co_return delay;
    });
}

std::atomic<u64> started = 0;

Task<u64> park() {
    started.fetch_add(1, std::memory_order_relaxed);
    Timer timer(executor(), 1h);
    co_await timer.async_wait(await);
    co_return 0;
}

Task<u64> parked(u64 size) {
    for (u64 i = 0; i < size; ++i) spawn([] { return park(); }, [](u64) {});
    Timer timer(executor());
    while (started < size) {
        timer.expires_after(1ms);
        co_await timer.async_wait(await);
    }
    co_return started.load();
}

u64 mix(u64 index) {
    u64 x = index + 1;
    for (int steps = index % 2 == 0 ? 280'000 : 14'000; steps > 0; --steps) {
        x ^= x << 13;
        x ^= x >> 7;
        x ^= x << 17;
    }
    return x >> 32;
}

Task<u64> uneven(u64 size) {
    return sum_tasks(size, [](u64 i) -> Task<u64> { co_return mix(i); });
}

// Writes what the non-blocking socket takes at once, and returns the rest.
asio::const_buffer try_write(Socket& socket, asio::const_buffer data) {
    asio::error_code ignored;  // A lasting error comes back from the async_write that follows.
    return data + socket.write_some(data, ignored);
}

Task<u64> echo_server(Socket socket) {
    std::array<char, buffer_bytes> buffer;
    for (asio::error_code error;;) {
        const std::size_t n = co_await socket.async_read_some(asio::buffer(buffer),
                                                              asio::redirect_error(await, error));
        if (error == asio::error::eof) co_return 0;
        if (error) throw asio::system_error(error);
        const auto rest = try_write(socket, asio::buffer(buffer, n));
        if (rest.size() > 0) co_await asio::async_write(socket, rest, await);
    }
}

Task<u64> echo_client(Socket socket, u64 first, u64 size) {
    std::array<char, message_bytes> request{};
    std::array<char, buffer_bytes> reply;
    u64 sum = 0;
    for (u64 i = first, value = 0; i < size; i += connections) {
        std::memcpy(request.data(), &i, sizeof i);
        const auto rest = try_write(socket, asio::buffer(request));
        if (rest.size() > 0) co_await asio::async_write(socket, rest, await);
        for (std::size_t filled = 0; filled < message_bytes;) {
            filled += co_await socket.async_read_some(asio::buffer(reply) + filled, await);
        }
        std::memcpy(&value, reply.data(), sizeof value);
        sum += value;
    }
    co_return sum;
}

Task<u64> echo(u64 size) {
    Acceptor acceptor(executor(), tcp::endpoint(asio::ip::address_v4::loopback(), 0));
    const tcp::endpoint address = acceptor.local_endpoint();
    std::vector<Socket> sockets;  // The server end, then the client end, of each connection.
    for (u64 c = 0; c < connections; ++c) {
        Socket server(executor()), client(executor());
        co_await client.async_connect(address, await);
        co_await acceptor.async_accept(server, await);
        sockets.push_back(std::move(server));
        sockets.push_back(std::move(client));
    }
    for (Socket& socket : sockets) {
        socket.set_option(tcp::no_delay(true));
        socket.non_blocking(true);
    }
    const auto make = [&](u64 i) {
        return i % 2 == 0 ? echo_server(std::move(sockets[i]))
                          : echo_client(std::move(sockets[i]), i / 2, size);
    };
    co_return co_await sum_tasks(sockets.size(), make);
}

Task<u64> root(const Arguments& args, Task<u64> (*workload)(u64)) {
    const Measurement measurement;
    const u64 checksum = co_await workload(args.size);
    measurement.report(args, checksum);
    co_return checksum;
}

}  // namespace

int main(int argc, char** argv) {
    const Arguments args("asio", argc, argv);
    const std::map<std::string, Task<u64> (*)(u64)> workloads{
        {"spawn_join", spawn_join},
        {"yield", yield},
        {"ping_pong", ping_pong},
        {"fan_in", fan_in},
        {"skynet", [](u64 size) { return skynet(0, size); }},
        {"fib", fib},
        {"timers", timers},
        {"parked", parked},
        {"uneven", uneven},
        {"echo", echo},
    };
    if (!workloads.contains(args.workload)) args.usage();

    context.emplace(args.threads);  // A hint of 1 selects Asio's single-thread fast paths.
    spawn([&] { return root(args, workloads.at(args.workload)); },
          [](u64) { std::_Exit(0); });  // Skips the tear-down of parked tasks.

    std::latch all_running(args.threads);
    const auto work = [&] {
        all_running.arrive_and_wait();
        context->run();
    };
    std::vector<std::jthread> others;
    for (int i = 1; i < args.threads; ++i) others.emplace_back(work);
    work();
    return 1;  // The root task never finished.
}
