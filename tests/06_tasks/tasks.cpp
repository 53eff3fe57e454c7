// Running, sleeping, spawning and yielding.
#include <support/catch.hpp>
#include <support/tasks.hpp>

using namespace std::chrono_literals;
using namespace weft;
using namespace weft::test;

namespace {

Coro<> say(Diary& diary, const char* word) {
    diary.note(word);
    co_return;
}

Coro<> print_hello(Diary& diary) {
    diary.timed("Hello");
    co_await sleep(1s);
}

Coro<int> work(Diary& diary, const char* name, Delay delay) {
    diary.timed(fmt::format("{} starts", name));
    co_await sleep(delay);
    diary.timed(fmt::format("{} ends", name));
    co_return 1;
}

Coro<> take_turns(Diary& diary, const char* name) {
    for (int round = 1; round <= 2; ++round) {
        diary.note(fmt::format("{} {}", name, round));
        co_await yield();
    }
}

// Asks for its wake-up from a callback, and notes each step.
class Nudge : public Wait {
public:
    explicit Nudge(Diary& diary) : diary_(diary) {}
    [[nodiscard]] std::string name() const override { return "nudge"; }

private:
    bool enlist() noexcept override {
        diary_.note(running.task == nullptr ? "enlisted, suspended" : "enlisted, still running");
        call_soon(*this_loop, [this, &diary = diary_] {
            wake();
            diary.note("woken");
        });
        return true;
    }
    bool abort() noexcept override { return false; }

    Diary& diary_;
};

Coro<int> depth_of(int levels) {
    if (levels == 0) co_return co_await value_after(1s, 0);
    const int below = co_await depth_of(levels - 1);
    co_return below + 1;
}

}  // namespace

TEST_CASE("run returns what main returns", "[06.1]") {
    CHECK(run_virtual([]() -> Coro<int> { co_return 42; }) == 42);
}

TEST_CASE("run throws what main throws", "[06.1]") {
    const auto main = []() -> Coro<> {
        throw std::runtime_error("boom");
        co_return;
    };
    CHECK_THROWS_WITH(run_virtual(main), "boom");
}

TEST_CASE("a task is enlisted once it is suspended, and goes on only when it is woken", "[06.1]") {
    const Order order = order_of([](Diary& diary) -> Coro<> {
        co_await Nudge(diary);
        diary.note("goes on");
    });
    CHECK(order == Order{"enlisted, suspended", "woken", "goes on"});
}

TEST_CASE("a wait inside a call suspends the whole chain, and resumes its innermost frame",
          "[06.1]") {
    CHECK(run_virtual([] { return depth_of(3); }) == 3);
}

TEST_CASE("a chain of 100,000 calls can wait without using the stack") {
    CHECK(run_virtual([] { return depth_of(100'000); }) == 100'000);
}

TEST_CASE("sleep suspends for its delay, counted from the await", "[06.2]") {
    const Order order = order_of([](Diary& diary) -> Coro<> {
        Sleep later = sleep(500ms);
        co_await sleep(1s);
        diary.timed("first");
        co_await later;
        diary.timed("second");
    });
    CHECK(order == Order{"first at 1000ms", "second at 1500ms"});
}

TEST_CASE("sleep leaves the thread free for other jobs", "[06.2]") {
    const Order order = order_of([](Diary& diary) -> Coro<> {
        call_later(*this_loop, 300ms, [&diary] { diary.timed("callback"); });
        co_await sleep(1s);
        diary.timed("task");
    });
    CHECK(order == Order{"callback at 300ms", "task at 1000ms"});
}

TEST_CASE("a sleep of no time, or less, lets ready jobs run and returns", "[06.2]") {
    const Order order = order_of([](Diary& diary) -> Coro<> {
        call_soon(*this_loop, [&diary] { diary.note("callback"); });
        co_await sleep(0s);
        co_await sleep(-1s);
        diary.timed("task");
    });
    CHECK(order == Order{"callback", "task at 0ms"});
}

TEST_CASE("on the real clock a sleep is never short") {
    const auto start = std::chrono::steady_clock::now();
    CHECK(run(value_after(5ms, 1)) == 1);
    CHECK(std::chrono::steady_clock::now() - start >= 5ms);
}

TEST_CASE("a spawned task waits until its parent suspends", "[06.3]") {
    const Order order = order_of([](Diary& diary) -> Coro<> {
        const Task<> task = spawn(say(diary, "child"));
        diary.note("parent");
        co_await task;
    });
    CHECK(order == Order{"parent", "child"});
}

TEST_CASE("tasks start in the order spawned, even if their handles are dropped", "[06.3]") {
    const Order order = order_of([](Diary& diary) -> Coro<> {
        for (const char* word : {"a", "b", "c"}) spawn(say(diary, word));
        co_await yield();
        diary.note("parent");
    });
    CHECK(order == Order{"a", "b", "c", "parent"});
}

TEST_CASE("Hello/World by a bare call takes two seconds, and World comes first") {
    const Order order = order_of([](Diary& diary) -> Coro<> {
        Coro<> hello = print_hello(diary);
        co_await sleep(1s);
        diary.timed("World");
        co_await hello;
        diary.timed("end");
    });
    CHECK(order == Order{"World at 1000ms", "Hello at 1000ms", "end at 2000ms"});
}

TEST_CASE("Hello/World by spawn takes one second", "[06.3]") {
    const Order order = order_of([](Diary& diary) -> Coro<> {
        const Task<> hello = spawn(print_hello(diary));
        co_await sleep(1s);
        diary.timed("World");
        co_await hello;
        diary.timed("end");
    });
    CHECK(order == Order{"Hello at 0ms", "World at 1000ms", "end at 1000ms"});
}

TEST_CASE("a spawned task cannot start while its parent blocks") {
    const Order order = order_of([](Diary& diary) -> Coro<> {
        const Task<> hello = spawn(print_hello(diary));
        block(1s);
        diary.timed("World");
        co_await hello;
    });
    CHECK(order == Order{"World at 1000ms", "Hello at 1000ms"});
}

TEST_CASE("bar: two bare coroutines do not overlap") {
    const Order order = order_of([](Diary& diary) -> Coro<> {
        Coro<int> first = work(diary, "a", 1s);
        Coro<int> second = work(diary, "b", 500ms);
        co_await second;
        co_await first;
    });
    CHECK(order ==
          Order{"b starts at 0ms", "b ends at 500ms", "a starts at 500ms", "a ends at 1500ms"});
}

TEST_CASE("bar2: a task overlaps a coroutine, and the coroutine starts first") {
    const Order order = order_of([](Diary& diary) -> Coro<> {
        const Task<int> task = spawn(work(diary, "a", 1s));
        co_await work(diary, "b", 500ms);
        co_await task;
    });
    CHECK(order ==
          Order{"b starts at 0ms", "a starts at 0ms", "b ends at 500ms", "a ends at 1000ms"});
}

TEST_CASE("yield lets every ready task have a turn") {
    const Order order = order_of([](Diary& diary) -> Coro<> {
        const Task<> other = spawn(take_turns(diary, "b"));
        co_await take_turns(diary, "a");
        co_await other;
    });
    CHECK(order == Order{"a 1", "b 1", "a 2", "b 2"});
}

TEST_CASE("a task whose waits all succeed at once still lets others run") {
    const Order order = order_of([](Diary& diary) -> Coro<> {
        const Task<> finished = spawn(say(diary, "finished"));
        co_await finished;
        spawn(say(diary, "other"));
        for (int i = 0; i < 2 * Running::full_budget; ++i) co_await finished;
        diary.note("busy");
    });
    CHECK(order == Order{"finished", "other", "busy"});
}

TEST_CASE("spawn keeps a lambda, and so its captures, until the task ends") {
    const int length = run_virtual([]() -> Coro<int> {
        const Task<int> task = spawn([text = std::string(100, 'x')]() -> Coro<int> {
            co_await sleep(1s);
            co_return static_cast<int>(std::count(text.begin(), text.end(), 'x'));
        });
        co_return co_await task;
    });
    CHECK(length == 100);
}

TEST_CASE("each misuse of run, spawn and sleep is named") {
    CHECK_THROWS_WITH(spawn(value_after(1s, 1)), has_text("spawn needs a running loop"));
    CHECK_THROWS_WITH(run_to_end(value_after(1s, 1)), has_text("awaited outside a task"));

    const auto nested = []() -> Coro<int> { co_return run(value_after(1s, 1)); };
    CHECK_THROWS_WITH(run_virtual(nested), has_text("run was called inside run"));

    const auto spawns_after_await = []() -> Coro<> {
        Coro<int> call = value_after(1s, 1);
        co_await call;
        spawn(std::move(call));
    };
    CHECK_THROWS_WITH(run_virtual(spawns_after_await), has_text("already awaited"));
}
