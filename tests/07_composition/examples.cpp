// The examples of book/reference/api_tasks.md, one for each public header of chapters 04 to 07.
#include <support/catch.hpp>
#include <support/tasks.hpp>
#include <weft/as_completed.hpp>
#include <weft/generator.hpp>
#include <weft/hang_report.hpp>
#include <weft/race.hpp>
#include <weft/remote.hpp>
#include <weft/shield.hpp>
#include <weft/task_group.hpp>
#include <weft/timeout.hpp>
#include <weft/when_all.hpp>

using namespace std::chrono_literals;
using namespace weft;
using test::run_virtual;
using test::value_after;

TEST_CASE("example: generator") {
    const auto squares = []() -> Generator<int> {
        for (int i = 1; i <= 3; ++i) co_yield i* i;
    };
    int sum = 0;
    for (const int square : squares()) sum += square;
    CHECK(sum == 14);
}

TEST_CASE("example: coro") {
    const auto twice = [](int number) -> Coro<int> { co_return 2 * number; };
    const auto four_times = [&](int number) -> Coro<int> {
        const int half = co_await twice(number);
        co_return co_await twice(half);
    };
    CHECK(run_to_end(four_times(3)) == 12);
}

TEST_CASE("example: event loop") {
    std::string order;
    EventLoop runtime;
    call_later(runtime.loop(), 1ms, [&] { order += "later"; });
    call_soon(runtime.loop(), [&] { order += "soon, "; });
    runtime.run();
    CHECK(order == "soon, later");
}

TEST_CASE("example: clock") {
    EventLoop runtime(std::make_unique<VirtualClock>());
    call_later(runtime.loop(), 24h, [] { block(1h); });
    runtime.run();
    CHECK(runtime.clock().now() == 25h);
}

TEST_CASE("example: remote") {
    int answer = 0;
    EventLoop runtime;
    const std::jthread worker(
        [&answer, remote = Remote(runtime)] { remote.post([&answer] { answer = 42; }); });
    runtime.run();
    CHECK(answer == 42);
}

TEST_CASE("example: run and sleep") {
    const auto main = []() -> Coro<int> {
        co_await sleep(1ms);
        co_await yield();
        co_return 42;
    };
    CHECK(run(main()) == 42);
}

TEST_CASE("example: task") {
    run_virtual([]() -> Coro<> {
        const Task<int> task = spawn(value_after(1s, 1));
        const int mine = co_await value_after(1s, 2);
        const int theirs = co_await task;
        CHECK(mine + theirs == 3);
        CHECK(now() == 1s);
    });
}

TEST_CASE("example: promise") {
    run_virtual([]() -> Coro<> {
        Promise<int> promise;
        const Future<int> future = promise.future();
        call_later(future.get_loop(), 1s, [&] { promise.set_value(42); });
        const int value = co_await future;
        CHECK(value == 42);
    });
}

TEST_CASE("example: wait") {
    struct Alarm : Wait, Timer {
        std::string name() const override { return "an alarm"; }
        bool enlist() noexcept override {
            this_loop->set_timer(*this, 8h);
            return true;
        }
        bool abort() noexcept override { return this_loop->timers().cancel(*this); }
        void expire() noexcept override { wake(); }
    };
    run_virtual([]() -> Coro<> {
        Alarm alarm;
        co_await alarm;
        CHECK(now() == 8h);
    });
}

TEST_CASE("example: hang report") {
    const auto main = []() -> Coro<> { co_await sleep(never); };
    CHECK_THROWS_WITH(run(main()), test::has_text("waits in sleep(for ever)"));
}

TEST_CASE("example: when_all") {
    run_virtual([]() -> Coro<> {
        const auto both = co_await when_all(value_after(2s, 1), value_after(1s, 2));
        CHECK(both == std::tuple(1, 2));
        CHECK(now() == 2s);
    });
}

TEST_CASE("example: as_completed") {
    run_virtual([]() -> Coro<> {
        const std::vector tasks{spawn(value_after(2s, 2)), spawn(value_after(1s, 1))};
        std::vector<int> values;
        for (const Future<int>& next : as_completed(tasks)) values.push_back(co_await next);
        CHECK(values == std::vector{1, 2});
    });
}

TEST_CASE("example: race") {
    run_virtual([]() -> Coro<> {
        const Winner<int> winner = co_await race(value_after(2s, 20), value_after(1s, 10));
        CHECK(winner.index == 1);
        CHECK(winner.value == 10);
    });
}

TEST_CASE("example: timeout") {
    const auto main = []() -> Coro<int> { co_return co_await timeout(1s, value_after(1h, 42)); };
    CHECK_THROWS_AS(run_virtual(main), TimedOut);
}

TEST_CASE("example: shield") {
    run_virtual([]() -> Coro<> {
        const int value = co_await timeout(1s, shield(value_after(3s, 42)));
        CHECK(value == 42);
        CHECK(now() == 3s);
    });
}

TEST_CASE("example: task group") {
    run_virtual([]() -> Coro<> {
        int sum = 0;
        const auto body = [&sum](TaskGroup& group) -> Coro<> {
            for (int i = 1; i <= 3; ++i) {
                group.spawn([&sum, i]() -> Coro<> {
                    const int value = co_await value_after(1s, i);
                    sum += value;
                });
            }
            co_return;
        };
        co_await task_group(body);
        CHECK(sum == 6);
    });
}
