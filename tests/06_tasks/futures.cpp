// Awaiting tasks and futures, and the rest of a future's API.
#include <look_up.hpp>
#include <support/catch.hpp>
#include <support/tasks.hpp>
#include <weft/promise.hpp>

using namespace std::chrono_literals;
using namespace weft;
using namespace weft::test;

namespace {

// As if the future were finished between await_ready and enlist.
struct LateJoin : Join {
    using Join::Join;
    bool await_ready() { return false; }
};

Coro<std::shared_ptr<int>> hand_back(std::shared_ptr<int> token) {
    co_return token;
}

Coro<> wait_for(Diary& diary, const char* name, Future<> future) {
    co_await future;
    diary.timed(name);
}

Coro<> note_address(Diary& diary, const char* host) {
    const Future<std::string> answer = look_up(host);
    const std::string address = co_await answer;
    diary.timed(address);
}

}  // namespace

TEST_CASE("awaiting a task gives its value as soon as it ends", "[06.5]") {
    const Order order = order_of([](Diary& diary) -> Coro<> {
        const int value = co_await spawn(value_after(1s, 7));
        diary.timed(std::to_string(value));
    });
    CHECK(order == Order{"7 at 1000ms"});
}

TEST_CASE("awaiting a task that fails throws its exception", "[06.5]") {
    const auto main = [](Diary& diary) { return note_ending(diary, fail_after(1s, "boom")); };
    const auto spawned = [](Diary& diary) -> Coro<> {
        co_await note_ending(diary, spawn(fail_after(1s, "boom")));
    };
    CHECK(order_of(spawned) == Order{"boom at 1000ms"});
    CHECK(order_of(main) == order_of(spawned));
}

TEST_CASE("a wait that enlists with a finished future does not park", "[06.5]") {
    const Order order = order_of([](Diary& diary) -> Coro<> {
        Promise<> promise;
        promise.set_value();
        const Future<> future = promise.future();
        co_await LateJoin(future.state());
        diary.timed("goes on");
    });
    CHECK(order == Order{"goes on at 0ms"});
}

TEST_CASE("a finished task's record is freed with its last handle", "[06.5]") {
    const auto token = std::make_shared<int>();
    run_virtual([&]() -> Coro<> {
        spawn(hand_back(token));
        co_await yield();
    });
    INFO("the result that the record holds was never destroyed");
    CHECK(token.use_count() == 1);
}

TEST_CASE("setting a promise queues its waiters in order, and the setter goes on first", "[06.5]") {
    const Order order = order_of([](Diary& diary) -> Coro<> {
        Promise<> promise;
        spawn(wait_for(diary, "a", promise.future()));
        const Task<> last = spawn(wait_for(diary, "b", promise.future()));
        co_await sleep(1s);
        promise.set_value();
        diary.note("setter");
        co_await last;
    });
    CHECK(order == Order{"setter", "a at 1000ms", "b at 1000ms"});
}

TEST_CASE("a waiter that is cancelled leaves the future", "[06.5]") {
    const Order order = order_of([](Diary& diary) -> Coro<> {
        Promise<> promise;
        const Task<> waiter = spawn(note_ending(diary, promise.future()));
        co_await sleep(1s);
        waiter.cancel();
        co_await waiter;
        promise.set_value();
    });
    CHECK(order == Order{"cancelled at 1000ms"});
}

TEST_CASE("awaiting a finished task does not give up the turn") {
    const Order order = order_of([](Diary& diary) -> Coro<> {
        const Task<int> task = spawn(value_after(0s, 1));
        co_await sleep(1s);
        call_soon(task.get_loop(), [&diary] { diary.note("callback"); });
        co_await task;
        diary.note("main");
    });
    CHECK(order == Order{"main", "callback"});
}

TEST_CASE("result never waits, and leaves the value in place") {
    run_virtual([]() -> Coro<> {
        const Future<int> future = spawn(value_after(1s, 7));
        CHECK(&future.get_loop() == this_loop);
        CHECK_FALSE(future.done());
        CHECK_THROWS_WITH(future.result(), has_text("not done: await it"));
        co_await sleep(2s);
        CHECK(future.done());
        CHECK(future.result() + future.result() == 14);
        CHECK_FALSE(future.cancel());
        CHECK_FALSE(future.cancelled());
    });
}

TEST_CASE("awaiting moves the value out, so a second await is an error") {
    const auto main = []() -> Coro<> {
        Promise<std::unique_ptr<int>> promise;
        promise.set_value(std::make_unique<int>(7));
        const std::unique_ptr<int> value = co_await promise.future();
        CHECK(*value == 7);
        co_await promise.future();
    };
    CHECK_THROWS_WITH(run_virtual(main), has_text("awaited twice"));
}

TEST_CASE("a cancelled future throws Cancelled, and leaves a late value with the setter") {
    run_virtual([]() -> Coro<> {
        Promise<std::unique_ptr<int>> promise;
        const auto future = promise.future();
        CHECK(future.cancel());
        CHECK((future.done() && future.cancelled()));
        CHECK_THROWS_AS(future.result(), Cancelled);
        auto value = std::make_unique<int>(7);
        const bool taken = promise.set_value(std::move(value));
        CHECK((!taken && value != nullptr));  // NOLINT(bugprone-use-after-move)
        co_return;
    });
}

TEST_CASE("a task that is cancelled before it starts never runs") {
    const Order order = order_of([](Diary& diary) -> Coro<> {
        const Task<int> task = spawn(nap(diary, "nap", 1s));
        CHECK(task.cancel());
        co_await note_ending(diary, task);
        CHECK(task.cancelled());
    });
    CHECK(order == Order{"cancelled at 0ms"});
}

TEST_CASE("a done callback never runs inside set_value", "[06.6]") {
    const Order order = order_of([](Diary& diary) -> Coro<> {
        Promise<int> promise;
        promise.future().add_done_callback(
            [&diary](const Future<int>& done) { diary.note(std::to_string(done.result())); });
        promise.set_value(7);
        diary.note("setter");
        co_await sleep(1s);
    });
    CHECK(order == Order{"setter", "7"});
}

TEST_CASE("a callback added to a finished future joins the back of the ready queue", "[06.6]") {
    const Order order = order_of([](Diary& diary) -> Coro<> {
        Promise<> promise;
        promise.set_value();
        promise.future().add_done_callback([&diary](const Future<>&) { diary.note("callback"); });
        diary.note("adder");
        co_await yield();
        diary.note("adder again");
    });
    CHECK(order == Order{"adder", "callback", "adder again"});
}

TEST_CASE("a callback on a promise that outlives its run is dropped uncalled", "[06.6]") {
    const auto calls = std::make_shared<int>(0);
    std::optional<Promise<>> promise;
    VirtualLoop runtime;
    call_soon(runtime.loop(), [&] {
        promise.emplace().future().add_done_callback([calls](const Future<>&) { ++*calls; });
    });
    runtime.run();
    promise.reset();
    CHECK(*calls == 0);
    CHECK(calls.use_count() == 1);
}

TEST_CASE("a callback can be removed until it has been queued") {
    const Order order = order_of([](Diary& diary) -> Coro<> {
        const Task<int> task = spawn(value_after(1s, 1));
        const auto first = task.add_done_callback([&](const Future<int>&) { diary.note("a"); });
        const auto second = task.add_done_callback([&](const Future<int>&) { diary.note("b"); });
        CHECK(task.remove_done_callback(first));
        CHECK_FALSE(task.remove_done_callback(first));
        co_await task;
        CHECK_FALSE(task.remove_done_callback(second));
    });
    CHECK(order == Order{"b"});
}

TEST_CASE("a promise that is dropped unset fails its waiter") {
    const auto main = []() -> Coro<> {
        const Future<> future = Promise<>().future();
        co_await future;
    };
    CHECK_THROWS_AS(run_virtual(main), BrokenPromise);
}

TEST_CASE("each misuse of a promise or a future is named") {
    CHECK_THROWS_WITH(Promise<>(), has_text("a Promise needs a running loop"));
    CHECK_THROWS_WITH(Task<>().done(), has_text("is empty"));
    run_virtual([]() -> Coro<> {
        Promise<> promise;
        std::jthread([&] {
            CHECK_THROWS_WITH(promise.set_value(), has_text("post to a Remote"));
        }).join();
        promise.set_value();
        CHECK_THROWS_WITH(promise.set_value(), has_text("set twice"));
        co_return;
    });
}

TEST_CASE("look_up gives the address when the callback does, and look-ups overlap", "[06.7]") {
    const Order order = order_of([](Diary& diary) -> Coro<> {
        const Task<> other = spawn(note_address(diary, "example.org"));
        co_await note_address(diary, "localhost");
        co_await other;
    });
    CHECK(order == Order{"127.0.0.1 at 1000ms", "192.0.2.1 at 1000ms"});
}

TEST_CASE("look_up turns the callback's error into an exception for the waiter", "[06.7]") {
    const Order order = order_of([](Diary& diary) -> Coro<> {
        note_unheard_errors(diary);
        co_await note_ending(diary, look_up("nowhere"));
    });
    CHECK(order == Order{"no such host at 1000ms"});
}
