// The examples of book/reference/api_runtimes.md.
#include <support/catch.hpp>
#include <support/tasks.hpp>
#include <weft/fork_join.hpp>
#include <weft/global_queue.hpp>
#include <weft/pool_driver.hpp>
#include <weft/remote.hpp>
#include <weft/round_robin.hpp>
#include <weft/when_all.hpp>
#include <weft/work_stealing.hpp>

using namespace weft;
using namespace std::chrono_literals;
using test::value_after;

TEST_CASE("example: runtimes") {
    WorkStealing on_every_core;
    CHECK(run(on_every_core, value_after(1ms, 7)) == 7);

    RoundRobin on_two({.threads = 2});
    const auto [a, b] = run(on_two, when_all(value_after(1ms, 1), value_after(1ms, 2)));
    CHECK(a + b == 3);
}

TEST_CASE("example: drivers") {
    const auto epoll_and_pool = [] { return std::make_unique<HybridDriver>(); };
    GlobalQueue several({.threads = 2, .make_driver = epoll_and_pool});
    CHECK(run(several, value_after(1ms, 7)) == 7);

    EventLoop one(std::make_unique<RealClock>(), make_best_driver());
    CHECK(run(one, value_after(1ms, 7)) == 7);
}

TEST_CASE("example: clocks") {
    EventLoop runtime(std::make_unique<VirtualClock>());
    run(runtime, value_after(24h, 0));  // returns at once
    CHECK(runtime.clock().now() == 24h);
}

TEST_CASE("example: remote") {
    WorkStealing runtime({.threads = 2});
    bool on_a_worker = false;
    const std::jthread sender([&on_a_worker, remote = Remote(runtime)] {
        remote.post([&on_a_worker] { on_a_worker = this_loop != nullptr; });
    });
    runtime.run();  // until the Remote has gone, and its job has run
    CHECK(on_a_worker);
}

TEST_CASE("example: fork_join") {
    const auto square = [](std::size_t i) -> Coro<std::size_t> { co_return i* i; };
    const auto main = [&]() -> Coro<std::size_t> {
        const auto [a, b] = co_await fork_join(square(3), square(4));
        const std::vector<std::size_t> squares = co_await fork_join(10, square);
        co_return a + b + squares[9];
    };
    WorkStealing runtime;
    CHECK(run(runtime, main()) == 9 + 16 + 81);
}
