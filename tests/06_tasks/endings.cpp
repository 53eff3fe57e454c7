// How a run ends: with tasks left over, with errors that nobody heard, or stuck.
#include <handshake.hpp>
#include <support/catch.hpp>
#include <support/tasks.hpp>
#include <weft/hang_report.hpp>
#include <weft/promise.hpp>
#include <weft/remote.hpp>

using namespace std::chrono_literals;
using namespace weft;
using namespace weft::test;

namespace {

Coro<> await_other(const Task<>& other) {
    co_await other;
}

Coro<> await_future(Future<> future) {
    co_await future;
}

template <class Main>
std::string hang_report_of(Main main) {
    try {
        run_virtual(main);
    } catch (const Stuck& stuck) {
        return stuck.what();
    }
    return "it was not stuck";
}

}  // namespace

TEST_CASE("when main ends, a parked task unwinds at once", "[06.8]") {
    const Order order = order_of([](Diary& diary) -> Coro<> {
        spawn(nap(diary, "sleeper", 1h));
        co_await sleep(1s);
    });
    CHECK(order == Order{"sleeper ends at 1000ms"});
}

TEST_CASE("when main ends, a task that is still in the queue never starts", "[06.8]") {
    const Order order = order_of([](Diary& diary) -> Coro<> {
        spawn(nap(diary, "latecomer", 1h));
        co_return;
    });
    CAPTURE(order);
    CHECK(order.empty());
}

TEST_CASE("when main ends, a child is left for its parent to cancel", "[06.8]") {
    const Order order = order_of([](Diary& diary) -> Coro<> {
        spawn(nap(diary, "child", 2s), std::source_location::current(), TaskRecord::Kind::child);
        co_await sleep(1s);
    });
    CHECK(order == Order{"child ends at 2000ms"});
}

TEST_CASE("a task that yields for ever does not keep the run alive") {
    const Order order = order_of([](Diary& diary) -> Coro<> {
        spawn([&diary]() -> Coro<> {
            const Farewell farewell(diary, "ends");
            for (int turn = 0; turn < 1000; ++turn) co_await yield();
            diary.note("was never stopped");
        });
        co_await yield();
    });
    CHECK(order == Order{"ends at 0ms"});
}

TEST_CASE("an error that nobody awaits fails the run") {
    const auto main = []() -> Coro<> {
        spawn(fail_after(1s, "expected by a test"));
        co_await sleep(2s);
    };
    CHECK_THROWS_WITH(run_virtual(main),
                      "fail_after failed, and nobody awaited it: expected by a test");
}

TEST_CASE("an error is unheard only once its last handle has gone") {
    const Order order = order_of([](Diary& diary) -> Coro<> {
        note_unheard_errors(diary);
        Task<int> ignored = spawn(fail_after(1s, "ignored"));
        const Task<int> awaited = spawn(fail_after(1s, "awaited"));
        co_await sleep(2s);
        co_await note_ending(diary, awaited);
        ignored = {};
    });
    CHECK(order == Order{"awaited at 2000ms", "unheard: ignored"});
}

TEST_CASE("a stuck run says who waits, for what and where, and counts those that wait alike") {
    const std::string report = hang_report_of([]() -> Coro<> {
        const Promise<> never_set;
        for (int i = 0; i < 1000; ++i) spawn(await_future(never_set.future()));
        co_await sleep(std::chrono::hours::max());
    });
    CHECK_THAT(report, has_text("stuck. Nothing is ready"));
    CHECK_THAT(report, has_text("await_future (x1000)"));
    CHECK_THAT(report, has_text("waits in a future"));
    CHECK_THAT(report, has_text("waits in sleep(for ever)"));
    CHECK_THAT(report, has_text("endings.cpp:"));
}

TEST_CASE("a stuck run names a cycle, and still unwinds its tasks") {
    Diary diary;
    const std::string report = hang_report_of([&]() -> Coro<> {
        const Farewell farewell(diary, "main ends");
        Task<> second;
        const Task<> first = spawn(await_other(second));
        second = spawn(await_other(first));
        co_await first;
    });
    CHECK_THAT(report, has_text("cycle: await_other -> await_other -> await_other"));
    CHECK(diary.lines == Order{"main ends at 0ms"});
}

TEST_CASE("a run that another thread may still wake is not stuck") {
    std::jthread other;
    const int value = run_virtual([&]() -> Coro<int> {
        Promise<int> promise;
        other = std::jthread([&promise, remote = Remote(this_loop->runtime())] {
            remote.post([&promise] { promise.set_value(7); });
        });
        co_return co_await promise.future();
    });
    CHECK(value == 7);
}

TEST_CASE("a healthy run can be asked what its tasks wait for") {
    const std::string report = run_virtual([]() -> Coro<std::string> {
        spawn(value_after(1500ms, 1));
        co_await yield();
        co_return describe_all_tasks();
    });
    CHECK_THAT(report, has_text("value_after  waits in sleep(1.5s)"));
}

TEST_CASE("the client and the server finish their handshake", "[06.9]") {
    const std::string name = GENERATE("Ada", "Lin");
    VirtualLoop runtime;
    const std::string greeting = run(runtime, handshake(name));
    CHECK(greeting == "hello, " + name + " (protocol 2)");
}
