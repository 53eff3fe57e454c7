// The semaphore and the mutex, on one loop.

#include <support/catch.hpp>
#include <support/tasks.hpp>
#include <weft/semaphore.hpp>

using namespace std::chrono_literals;
using namespace weft;
using namespace weft::test;

namespace {

// Holds `count` permits for a second.
Coro<> hold(Diary& diary, Semaphore& semaphore, const char* name, std::size_t count = 1) {
    const Permit permit = co_await semaphore.acquire(count);
    diary.timed(name);
    co_await sleep(1s);
}

// The semaphore outlives the run, and so any task that is left.
template <class Main>
Order order_with(std::size_t permits, Main main) {
    Semaphore semaphore(permits);
    Order order = order_of([&](Diary& diary) { return main(diary, semaphore); });
    INFO("in the end, every permit must be back");
    CHECK(semaphore.available() == permits);
    return order;
}

}  // namespace

TEST_CASE("no more tasks hold a permit than there are permits, first come, first served",
          "[10.6]") {
    const Order order = order_with(2, [](Diary& diary, Semaphore& semaphore) -> Coro<> {
        for (const char* name : {"a", "b", "c", "d", "e"}) spawn(hold(diary, semaphore, name));
        co_await sleep(1min);
    });
    CHECK(order == Order{"a at 0ms", "b at 0ms", "c at 1000ms", "d at 1000ms", "e at 2000ms"});
}

TEST_CASE("a small request does not overtake a large one", "[10.6]") {
    const Order order = order_with(2, [](Diary& diary, Semaphore& semaphore) -> Coro<> {
        spawn(hold(diary, semaphore, "holder"));
        spawn(hold(diary, semaphore, "large", 2));
        spawn(hold(diary, semaphore, "small"));
        co_await sleep(1min);
    });
    CHECK(order == Order{"holder at 0ms", "large at 1000ms", "small at 2000ms"});
}

TEST_CASE("one large permit that comes back serves several waiters", "[10.6]") {
    const Order order = order_with(2, [](Diary& diary, Semaphore& semaphore) -> Coro<> {
        spawn(hold(diary, semaphore, "large", 2));
        for (const char* name : {"a", "b"}) spawn(hold(diary, semaphore, name));
        co_await sleep(1min);
    });
    CHECK(order == Order{"large at 0ms", "a at 1000ms", "b at 1000ms"});
}

TEST_CASE("cancelling a large request lets those behind it through", "[10.6][10.7]") {
    const Order order = order_with(2, [](Diary& diary, Semaphore& semaphore) -> Coro<> {
        spawn(hold(diary, semaphore, "holder"));
        const Task<> large = spawn(hold(diary, semaphore, "large", 2));
        spawn(hold(diary, semaphore, "small"));
        co_await sleep(500ms);
        large.cancel();
        co_await sleep(1min);
    });
    CHECK(order == Order{"holder at 0ms", "small at 500ms"});
}

TEST_CASE("a waiter that is cancelled just after its grant passes the permit on", "[10.6][10.7]") {
    const Order order = order_with(1, [](Diary& diary, Semaphore& semaphore) -> Coro<> {
        Permit mine = semaphore.try_acquire();
        const Task<> unlucky = spawn(hold(diary, semaphore, "unlucky"));
        spawn(hold(diary, semaphore, "next"));
        co_await yield();
        mine.release();
        const bool snatched = static_cast<bool>(semaphore.try_acquire());
        CHECK_FALSE(snatched);
        unlucky.cancel();
        co_await sleep(1min);
    });
    CHECK(order == Order{"unlucky at 0ms", "next at 0ms"});
}

TEST_CASE("a permit is given back once, however it is moved") {
    Semaphore semaphore(3);
    Permit first = semaphore.try_acquire(2);
    Permit second = std::move(first);
    CHECK(semaphore.available() == 1);
    CHECK_FALSE(semaphore.try_acquire(2));
    second = semaphore.try_acquire();
    CHECK(semaphore.available() == 2);
    second.release();
    second.release();
    CHECK(semaphore.available() == 3);
    CHECK_THROWS_WITH(semaphore.acquire(4), has_text("can never grant 4"));
}

TEST_CASE("a task that unlocks and locks again goes behind those that wait") {
    Mutex mutex;
    const auto twice = [&](Diary& diary, const char* name) -> Coro<> {
        for (int i = 0; i < 2; ++i) {
            const Permit guard = co_await mutex.lock();
            diary.timed(name);
            co_await sleep(1s);
        }
    };
    const Order order = order_of([&](Diary& diary) -> Coro<> {
        for (const char* name : {"a", "b"}) spawn(twice(diary, name));
        co_await sleep(1min);
    });
    CHECK(order == Order{"a at 0ms", "b at 1000ms", "a at 2000ms", "b at 3000ms"});
}

TEST_CASE("locking a mutex twice is reported, not a hang") {
    Mutex mutex;
    const auto main = [&]() -> Coro<> {
        const Permit first = co_await mutex.lock();
        const Permit second = co_await mutex.lock();
    };
    CHECK_THROWS_WITH(run_virtual(main), has_text("waits in lock"));
}
