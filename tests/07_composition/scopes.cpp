// Waiting for several things: nothing is left running, and nothing is lost.
#include <fetch_all.hpp>
#include <support/catch.hpp>
#include <weft/as_completed.hpp>
#include <weft/race.hpp>
#include <weft/task_group.hpp>
#include <weft/timeout.hpp>
#include <weft/when_all.hpp>

#include "slow_to_stop.hpp"

using namespace std::chrono_literals;
using namespace weft;
using namespace weft::test;

namespace {

template <class First, class... Rest>
std::vector<First> list_of(First first, Rest... rest) {
    std::vector<First> list;
    list.push_back(std::move(first));
    (list.push_back(std::move(rest)), ...);
    return list;
}

Coro<> join_two(Scope& scope, Coro<int> first, Coro<int> second, Delay limit = never) {
    start_in(scope, std::move(first), {});
    start_in(scope, std::move(second), {});
    co_await scope.join({}, limit);
}

// Meets a cancel by returning what it has so far.
Coro<int> partial_result() {
    try {
        co_await sleep(1h);
    } catch (const Cancelled&) {
        co_return 7;
    }
    co_return 0;
}

Coro<int> fail_when_cancelled(const char* message) {
    co_await partial_result();
    throw std::runtime_error(message);
}

Coro<> note_each(Diary& diary, std::vector<Task<int>> tasks) {
    for (const Future<int>& next : as_completed(tasks)) {
        try {
            const int value = co_await next;
            diary.timed(std::to_string(value));
        } catch (const std::runtime_error& error) {
            diary.timed(error.what());
        }
    }
}

}  // namespace

TEST_CASE("join returns when every child has ended, if none decides the scope", "[07.5]") {
    Scope scope("test", Scope::Decider::first_error);
    const Order order = order_of([&](Diary& diary) {
        return note_ending(diary, join_two(scope, nap(diary, "a", 2s), nap(diary, "b", 1s)));
    });
    CHECK(order == Order{"b ends at 1000ms", "a ends at 2000ms", "ok at 2000ms"});
}

TEST_CASE("join cancels the children that are left, and returns only after their clean-up",
          "[07.5]") {
    Scope scope("test", Scope::Decider::first_to_end);
    const Order order = order_of([&](Diary& diary) {
        return note_ending(diary, join_two(scope, value_after(1s, 0), slow_to_stop(diary)));
    });
    CHECK(order == Order{"cleaning at 1000ms", "clean at 2000ms", "ok at 2000ms"});
}

TEST_CASE("join decides the scope itself when the limit has passed", "[07.5]") {
    Scope scope("test", Scope::Decider::first_error);
    const Order order = order_of([&](Diary& diary) {
        return note_ending(diary, join_two(scope, nap(diary, "a", 1h), nap(diary, "b", 1h), 1s));
    });
    CHECK(order == Order{"a ends at 1000ms", "b ends at 1000ms", "ok at 1000ms"});
    CHECK(scope.timed_out());
}

TEST_CASE("when_all overlaps its operands, and gives their results as listed", "[07.6]") {
    run_virtual([]() -> Coro<> {
        const auto values = co_await when_all(list_of(value_after(2s, 1), value_after(1s, 2)));
        CHECK(values == std::vector{1, 2});
        CHECK(now() / 1ms == 2000);
        const auto none = co_await when_all(std::vector<Coro<int>>());
        CHECK(none.empty());
    });
}

TEST_CASE("when_all throws the first failure, after the rest have unwound", "[07.6]") {
    const Order order = order_of([](Diary& diary) {
        return note_ending(diary, when_all(list_of(slow_to_stop(diary), fail_after(1s, "boom"))));
    });
    CHECK(order == Order{"cleaning at 1000ms", "clean at 2000ms", "boom at 2000ms"});
}

TEST_CASE("a cancel of when_all reaches its children, and waits for them", "[07.6]") {
    const Order order = order_of([](Diary& diary) {
        return cancel_after(diary, 1s, when_all(list_of(slow_to_stop(diary))));
    });
    CHECK(order == Order{"cleaning at 1000ms", "clean at 2000ms", "cancelled at 2000ms"});
}

TEST_CASE("when_all gives up as soon as someone else cancels an operand", "[07.6]") {
    const Order order = order_of([](Diary& diary) -> Coro<> {
        auto tasks = list_of(spawn(value_after(1h, 1)), spawn(value_after(1h, 2)));
        call_later(*this_loop, 1s, [task = tasks.back()] { task.cancel(); });
        co_await note_ending(diary, when_all(std::move(tasks)));
    });
    CHECK(order == Order{"cancelled at 1000ms"});
}

TEST_CASE("when_all takes calls, tasks and waits of different types") {
    run_virtual([]() -> Coro<> {
        const Task<int> task = spawn(value_after(2s, 2));
        const auto results = co_await when_all(value_after(1s, 1), task, sleep(3s));
        CHECK(std::get<0>(results) == 1);
        CHECK(std::get<1>(results) == 2);
        CHECK(now() == 3s);
    });
}

TEST_CASE("of two failures one is thrown and the other is reported") {
    const Order order = order_of([](Diary& diary) -> Coro<> {
        note_unheard_errors(diary);
        co_await note_ending(diary,
                             when_all(fail_after(1s, "first"), fail_when_cancelled("second")));
    });
    CHECK(order == Order{"unheard: second", "first at 1000ms"});
}

TEST_CASE("an operand that was used up fails when_all, and leaves no child running") {
    const Order order = order_of([](Diary& diary) -> Coro<> {
        Coro<int> used = value_after(0s, 0);
        co_await used;
        co_await note_ending(diary, when_all(nap(diary, "a", 1h), std::move(used)));
    });
    CHECK(order == Order{"a ends at 0ms",
                         "this coroutine was already awaited, spawned or moved from at 0ms"});
}

TEST_CASE("as_completed gives each result as soon as it comes", "[07.7]") {
    const Order order = order_of([](Diary& diary) -> Coro<> {
        co_await note_each(diary, list_of(spawn(value_after(3s, 3)), spawn(value_after(1s, 1)),
                                          spawn(value_after(2s, 2))));
    });
    CHECK(order == Order{"1 at 1000ms", "2 at 2000ms", "3 at 3000ms"});
}

TEST_CASE("as_completed gives a failure its place in the order, and goes on", "[07.7]") {
    const Order order = order_of([](Diary& diary) -> Coro<> {
        note_unheard_errors(diary);
        co_await note_each(diary,
                           list_of(spawn(value_after(2s, 2)), spawn(fail_after(1s, "boom"))));
    });
    CHECK(order == Order{"boom at 1000ms", "2 at 2000ms"});
}

TEST_CASE("a result whose place was cancelled stays with its task", "[07.7]") {
    const int value = run_virtual([]() -> Coro<int> {
        const auto tasks = list_of(spawn(value_after(1s, 7)));
        as_completed(tasks).front().cancel();
        co_await sleep(2s);
        co_return co_await tasks.front();
    });
    CHECK(value == 7);
}

TEST_CASE("work that ends in time gives its value or its error, and leaves no timer", "[07.8]") {
    const Order order = order_of([](Diary& diary) -> Coro<> {
        const int value = co_await timeout(5s, value_after(1s, 7));
        diary.timed(std::to_string(value));
        co_await note_ending(diary, timeout(5s, fail_after(1s, "boom")));
        CHECK(this_loop->timers().next_deadline() == never);
    });
    CHECK(order == Order{"7 at 1000ms", "boom at 2000ms"});
}

TEST_CASE("timeout throws TimedOut after the work's clean-up", "[07.8]") {
    CHECK(order_of([](Diary& diary) {
              return note_ending(diary, timeout(1s, slow_to_stop(diary)));
          }) == Order{"cleaning at 1000ms", "clean at 2000ms", "timed out at 2000ms"});
}

TEST_CASE("a value that comes after the limit is not thrown away", "[07.8]") {
    CHECK(run_virtual([] { return timeout(1s, partial_result()); }) == 7);
}

TEST_CASE("a cancel of the caller does not pass for a time-out", "[07.8]") {
    const Delay delay = GENERATE(500ms, 1500ms);  // before the limit, and during the clean-up
    const Order order = order_of(
        [&](Diary& diary) { return cancel_after(diary, delay, timeout(1s, slow_to_stop(diary))); });
    CHECK_THAT(order.back(), has_text("cancelled"));
}

TEST_CASE("work that someone else cancels has not timed out", "[07.8]") {
    const Order order = order_of([](Diary& diary) -> Coro<> {
        const Task<int> task = spawn(value_after(1h, 0));
        task.cancel();
        co_await note_ending(diary, timeout(1s, task));
    });
    CHECK(order == Order{"cancelled at 0ms"});
}

TEST_CASE("a timeout bounds a shield from inside") {
    CHECK(order_of([](Diary& diary) {
              return cancel_after(diary, 1s, shield(timeout(2s, sleep(1h))));
          }) == Order{"timed out at 2000ms"});
}

TEST_CASE("race names the winner, once the losers have unwound") {
    const Order order = order_of([](Diary& diary) -> Coro<> {
        const Winner<int> winner = co_await race(slow_to_stop(diary), value_after(1s, 7));
        diary.timed(fmt::format("{} wins with {}", winner.index, winner.value));
        CHECK(winner.runners_up.empty());
    });
    CHECK(order == Order{"cleaning at 1000ms", "clean at 2000ms", "1 wins with 7 at 2000ms"});
}

TEST_CASE("in a tie the first listed wins, and the other's value is kept") {
    const Winner<int> winner =
        run_virtual([] { return race(list_of(value_after(1s, 1), value_after(1s, 2))); });
    CHECK(winner.value == 1);
    REQUIRE(winner.runners_up.size() == 1);
    CHECK(winner.runners_up[0].second == 2);
}

TEST_CASE("a race fails if its first to end does, or if it has no runners") {
    CHECK_THROWS_WITH(run_virtual([] { return race(value_after(2s, 1), fail_after(1s, "boom")); }),
                      "boom");
    CHECK_THROWS_AS(run_virtual([] { return race(std::vector<Coro<int>>()); }), Misuse);
}

TEST_CASE("a task group waits for its tasks, and for those that they spawn") {
    const Order order = order_of([](Diary& diary) {
        const auto body = [&diary](TaskGroup& group) -> Coro<> {
            group.spawn([&]() -> Coro<> {
                co_await sleep(1s);
                group.spawn(nap(diary, "late", 1s));
            });
            co_return;
        };
        return note_ending(diary, task_group(body));
    });
    CHECK(order == Order{"late ends at 2000ms", "ok at 2000ms"});
}

TEST_CASE("an error, group.cancel or the caller's cancel each stop a group's body and tasks") {
    const std::string ending = GENERATE("boom", "ok", "cancelled");
    const Order order = order_of([&](Diary& diary) {
        const auto body = [&](TaskGroup& group) -> Coro<> {
            group.spawn(nap(diary, "task", 1h));
            if (ending == "boom") group.spawn(fail_after(1s, "boom"));
            if (ending == "ok") call_later(*this_loop, 1s, [&group] { group.cancel(); });
            co_await nap(diary, "body", 1h);
        };
        if (ending == "cancelled") return cancel_after(diary, 1s, task_group(body));
        return note_ending(diary, task_group(body));
    });
    CHECK(order == Order{"body ends at 1000ms", "task ends at 1000ms", ending + " at 1000ms"});
}

TEST_CASE("each task of fetch_all can still read its captures when it runs", "[07.9]") {
    const Order pages = run_virtual([] { return fetch_all({"a", "b", "c"}); });
    CHECK(pages == Order{"page a", "page b", "page c"});
}

TEST_CASE("the fetches of fetch_all overlap", "[07.9]") {
    const Order order =
        order_of([](Diary& diary) { return note_ending(diary, fetch_all({"a", "b", "c"})); });
    CHECK(order == Order{"ok at 1000ms"});
}
