// Cancelling a task that has started, and holding a cancel back.
#include <retry.hpp>
#include <signal.hpp>
#include <support/catch.hpp>

#include "slow_to_stop.hpp"

using namespace std::chrono_literals;
using namespace weft;
using namespace weft::test;

namespace {

Coro<> receive(Diary& diary, Signal& signal, const char* name) {
    co_await signal.wait();
    diary.timed(std::string(name) + " has the signal");
}

Coro<> shielded_then_not(Diary& diary, Coro<int> work) {
    co_await note_ending(diary, shield(std::move(work)));
    co_await sleep(1h);
}

Coro<int> shield_within_shield(Diary& diary) {
    co_await shield(sleep(2s));
    co_await sleep(1s);
    diary.timed("inner work ends");
    co_return 0;
}

// Fails `failures` times, a second after each start, and then gives 7.
Coro<int> flaky(Diary& diary, int& failures) {
    diary.timed("attempt");
    co_await sleep(1s);
    if (failures-- > 0) throw std::runtime_error("refused");
    co_return 7;
}

Coro<int> retry_flaky(Diary& diary, int failures) {
    const Attempt attempt = [&] { return flaky(diary, failures); };
    co_return co_await retry(3, attempt);
}

}  // namespace

TEST_CASE("cancel only asks: the task unwinds on its own turn, innermost frame first") {
    const Order order = order_of([](Diary& diary) -> Coro<> {
        const Task<> task = spawn([&]() -> Coro<> {
            const Farewell farewell(diary, "outer ends");
            co_await nap(diary, "inner", 1h);
        });
        co_await sleep(1s);
        CHECK(task.cancel());
        CHECK(task.cancel());
        CHECK_FALSE(task.done());
        co_await note_ending(diary, task);
        CHECK(task.cancelled());
        CHECK_FALSE(task.cancel());
        CHECK(this_loop->timers().next_deadline() == never);
    });
    CHECK(order == Order{"inner ends at 1000ms", "outer ends at 1000ms", "cancelled at 1000ms"});
}

TEST_CASE("a cancel stays set, so each later wait meets it") {
    const auto stubborn = [](Diary& diary) -> Coro<> {
        co_await note_ending(diary, sleep(1h));
        co_await note_ending(diary, sleep(1h));
        co_await note_ending(diary, yield());
    };
    CHECK(
        order_of([&](Diary& diary) { return cancel_after(diary, 1s, stubborn(diary)); }) ==
        Order{"cancelled at 1000ms", "cancelled at 1000ms", "cancelled at 1000ms", "ok at 1000ms"});
}

TEST_CASE("a result that came before the cancel is delivered, and the next wait sees the cancel") {
    const Order order = order_of([](Diary& diary) -> Coro<> {
        Promise<int> promise;
        const Task<> task = spawn([&]() -> Coro<> {
            const int value = co_await promise.future();
            diary.note(std::to_string(value));
            co_await sleep(1h);
        });
        co_await yield();
        promise.set_value(7);
        task.cancel();
        co_await note_ending(diary, task);
    });
    CHECK(order == Order{"7", "cancelled at 0ms"});
}

TEST_CASE("cancelling a waiter leaves the task that it awaits running") {
    const Order order = order_of([](Diary& diary) -> Coro<> {
        const Task<int> awaited = spawn(nap(diary, "awaited", 2s));
        co_await cancel_after(diary, 1s, note_ending(diary, awaited));
        co_await awaited;
    });
    CHECK(order == Order{"cancelled at 1000ms", "ok at 1000ms", "awaited ends at 2000ms"});
}

TEST_CASE("a cancel ends a wait for a signal that has not come", "[07.2]") {
    Signal signal;
    const auto main = [&](Diary& diary) -> Coro<> {
        co_await cancel_after(diary, 1s, receive(diary, signal, "a"));
    };
    CHECK(order_of(main) == Order{"cancelled at 1000ms"});
    INFO("the signal still points to a wait that has gone");
    CHECK_FALSE(signal.has_waiter());
}

TEST_CASE("a signal that was sent before the cancel is not lost", "[07.2]") {
    Signal signal;
    const Order order = order_of([&](Diary& diary) -> Coro<> {
        const Task<> task = spawn(receive(diary, signal, "a"));
        co_await yield();
        signal.send();
        // What cancel does, but with its answer: a task that is queued twice would crash the test.
        const bool aborted = static_cast<TaskRecord&>(task.state()).interrupt(false);
        if (aborted) fatal("abort agreed, though send had already woken the task");
        co_await task;
    });
    CHECK(order == Order{"a has the signal at 0ms"});
}

TEST_CASE("retry tries again after a failure, and gives up with the last one", "[07.3]") {
    CHECK(order_of([](Diary& diary) { return note_ending(diary, retry_flaky(diary, 1)); }) ==
          Order{"attempt at 0ms", "attempt at 1000ms", "ok at 2000ms"});
    CHECK(order_of([](Diary& diary) { return note_ending(diary, retry_flaky(diary, 9)); }) ==
          Order{"attempt at 0ms", "attempt at 1000ms", "attempt at 2000ms", "refused at 3000ms"});
}

TEST_CASE("a cancelled retry makes no more attempts, and ends as cancelled", "[07.3]") {
    CHECK(order_of([](Diary& diary) {
              return cancel_after(diary, 500ms, retry_flaky(diary, 9));
          }) == Order{"attempt at 0ms", "cancelled at 500ms"});
}

TEST_CASE("shield lets its work finish, and the first wait afterwards meets the cancel", "[07.4]") {
    const Order order = order_of([](Diary& diary) {
        return cancel_after(diary, 1s, shielded_then_not(diary, value_after(2s, 0)));
    });
    CHECK(order == Order{"ok at 2000ms", "cancelled at 2000ms"});
}

TEST_CASE("a shield is lowered when its work throws", "[07.4]") {
    const Order order = order_of([](Diary& diary) {
        return cancel_after(diary, 1s, shielded_then_not(diary, fail_after(2s, "boom")));
    });
    CHECK(order == Order{"boom at 2000ms", "cancelled at 2000ms"});
}

TEST_CASE("the end of an inner shield leaves the outer one up", "[07.4]") {
    const Order order = order_of([](Diary& diary) {
        return cancel_after(diary, 1s, shielded_then_not(diary, shield_within_shield(diary)));
    });
    CHECK(order == Order{"inner work ends at 3000ms", "ok at 3000ms", "cancelled at 3000ms"});
}

TEST_CASE("run waits for a leftover task's shielded clean-up") {
    const Order order = order_of([](Diary& diary) -> Coro<> {
        spawn(slow_to_stop(diary));
        co_await sleep(1s);
    });
    CHECK(order == Order{"cleaning at 1000ms", "clean at 2000ms"});
}

TEST_CASE("clean-up that is stuck under a shield is reported, and still unwinds") {
    Diary diary;
    const auto stuck = [&]() -> Coro<> {
        const Farewell farewell(diary, "ends");
        co_await shield(sleep(never));
    };
    CHECK_THROWS_AS(run_virtual(stuck), Stuck);
    CHECK(diary.lines == Order{"ends at 0ms"});
}
