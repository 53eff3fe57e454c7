#include <semaphore>

#include <support/catch.hpp>
#include <weft/gil.hpp>
#include <weft/promise.hpp>
#include <weft/run.hpp>
#include <weft/run_threadsafe.hpp>
#include <weft/sleep.hpp>

using namespace weft;
using namespace std::chrono_literals;

namespace {

// What a finished future gives, in words.
template <class T>
std::string ending_of(const ThreadFuture<T>& future) {
    if (!future.done()) return "not done";
    try {
        future.result();
        return "a value";
    } catch (const Cancelled&) {
        return "cancelled";
    } catch (const std::exception& error) {
        return error.what();
    }
}

Coro<int> answer_after(Duration delay) {
    co_await sleep(delay);
    co_return 42;
}

Coro<> pause(Duration delay) {
    co_await sleep(delay);
}

Coro<> note_run(bool& ran) {
    ran = true;
    co_return;
}

// A runtime that has yet to run. What is posted to it waits in its mailbox.
struct Waiting {
    template <class T>
    ThreadFuture<T> give(Coro<T> coro) {
        return run_threadsafe(Remote(runtime), std::move(coro));
    }
    void run_for(Duration time) { run(runtime, pause(time)); }

    EventLoop runtime{std::make_unique<VirtualClock>()};
};

// Polls for what another thread is bound to do. Only a wrong lock makes it give up.
template <class Condition>
bool comes_true(Condition condition) {
    for (int tries = 0; tries < 2000 && !condition(); ++tries) std::this_thread::sleep_for(1ms);
    return condition();
}

// In many short naps, since a busy machine that holds up the other thread holds up each nap too.
void give_a_wrong_lock_time() {
    for (int nap = 0; nap < 150; ++nap) std::this_thread::sleep_for(1ms);
}

// Threads that each take the lock once. They are left behind if a wrong lock never lets them in.
struct Queue {
    explicit Queue(Duration interval) : gil(interval) { gil.lock(); }

    void add(int name) {
        const std::uint64_t before = gil.in_line() + gil.releases();
        threads.emplace_back([this, name] {
            gil.lock();
            note(name);
            proceed.acquire();
            gil.unlock();
        });
        while (gil.in_line() + gil.releases() == before) std::this_thread::yield();
    }
    void note(int name) {
        const std::lock_guard guard(mutex);
        entered.push_back(name);
    }
    std::vector<int> order() {
        const std::lock_guard guard(mutex);
        return entered;
    }
    // The first holder lets go, and all the others pass through.
    void finish() {
        proceed.release(std::ssize(threads));
        gil.unlock();
        threads.clear();
    }

    Gil gil;
    std::counting_semaphore<> proceed{0};
    std::mutex mutex;
    std::vector<int> entered;
    std::vector<std::jthread> threads;
};

// A failed REQUIRE must not join threads that a wrong lock holds for ever, so this is never freed.
Queue& queue_with(Duration interval) {
    static auto* const all = new std::deque<Queue>;
    return all->emplace_back(interval);
}

}  // namespace

TEST_CASE("run_threadsafe returns at once, and the loop does the work", "[13.1]") {
    Waiting loop;
    const ThreadFuture<int> future = loop.give(answer_after(1s));
    CHECK(ending_of(future) == "not done");
    loop.run_for(2s);
    REQUIRE(ending_of(future) == "a value");
    CHECK(future.result() == 42);
}

TEST_CASE("the coroutine's exception reaches the thread", "[13.1]") {
    Waiting loop;
    const auto failing = []() -> Coro<> {
        co_await yield();
        throw std::runtime_error("no such page");
    };
    const ThreadFuture<> future = loop.give(failing());
    loop.run_for(1s);
    CHECK(ending_of(future) == "no such page");
}

TEST_CASE("a future that is cancelled before the loop gets to it never runs", "[13.1]") {
    Waiting loop;
    bool ran = false;
    CHECK(loop.give(note_run(ran)).cancel());
    loop.run_for(1s);
    CHECK_FALSE(ran);
}

TEST_CASE("a run that ends leaves no thread waiting for ever", "[13.1]") {
    Waiting loop;
    const ThreadFuture<int> under_way = loop.give(answer_after(1h));
    loop.run_for(1s);
    CHECK(ending_of(under_way) == "cancelled");
    CHECK_THAT(ending_of(loop.give(answer_after(1s))), test::has_text("promise was dropped"));
}

TEST_CASE("many threads share a loop's data through run_threadsafe, with no lock") {
    int total = 0;
    const auto add_one = [&]() -> Coro<int> { co_return ++total; };
    std::vector<std::jthread> threads;
    const auto main = [&]() -> Coro<> {
        const Remote remote(this_loop->runtime());
        for (int thread = 0; thread < 4; ++thread) {
            threads.emplace_back([&, remote] {
                for (int count = 0; count < 50; ++count) run_threadsafe(remote, add_one()).wait();
            });
        }
        while (total < 200) co_await sleep(1ms);
    };
    run(main());
    CHECK(total == 200);
}

TEST_CASE("a thread that has waited a switch interval asks, and goes on waiting", "[13.2]") {
    Queue& queue = queue_with(1ms);
    queue.add(1);
    {
        INFO("the waiter never asked the holder to let go");
        REQUIRE(comes_true([&] { return queue.gil.asked(); }));
    }
    give_a_wrong_lock_time();
    INFO("the waiter went in while the lock was still held");
    REQUIRE(queue.order().empty());
    queue.finish();
    CHECK(queue.order() == std::vector{1});
}

TEST_CASE("a waiter does not ask before the interval is over", "[13.2]") {
    Queue& queue = queue_with(1h);
    queue.add(1);
    REQUIRE_FALSE(queue.gil.asked());
    queue.finish();
}

TEST_CASE("waiters go in one at a time, in the order in which they came", "[13.2][13.3]") {
    Queue& queue = queue_with(1h);
    for (const int name : {1, 2, 3}) queue.add(name);
    queue.gil.unlock();
    {
        INFO("the lock was let go, but the next in line was not woken");
        REQUIRE(comes_true([&] { return !queue.order().empty(); }));
    }
    give_a_wrong_lock_time();
    REQUIRE(queue.order() == std::vector{1});
    REQUIRE_FALSE(queue.gil.asked());
    queue.proceed.release(3);
    REQUIRE(comes_true([&] { return queue.gil.in_line() == 0; }));
    queue.threads.clear();
    CHECK(queue.order() == std::vector{1, 2, 3});
}

TEST_CASE("a holder that nobody has asked keeps the lock, however much it computes", "[13.3]") {
    Gil gil;
    const std::lock_guard running(gil);
    for (int count = 0; count < 100; ++count) gil.checkpoint();
    CHECK(gil.releases() == 0);
}

TEST_CASE("a holder that is asked lets the waiter in, and then has the lock again", "[13.3]") {
    Queue& queue = queue_with(1ms);
    queue.add(1);
    queue.proceed.release();
    while (!queue.gil.asked()) std::this_thread::yield();
    queue.gil.checkpoint();
    {
        INFO("checkpoint must return with the lock held, after the waiter has had its turn");
        REQUIRE(queue.order() == std::vector{1});
        REQUIRE(queue.gil.in_line() == 1);
    }
    INFO("the request was answered, so it must not stand against the next holder");
    REQUIRE_FALSE(queue.gil.asked());
    queue.finish();
}

TEST_CASE("threads that let go around a blocking call are all in it at once") {
    Gil gil(1h);
    std::latch all_blocked(4);
    std::vector<std::jthread> threads(4);
    for (std::jthread& thread : threads) {
        thread = std::jthread([&] {
            const std::lock_guard running(gil);
            const Gil::Released released(gil);
            all_blocked.arrive_and_wait();
        });
    }
    threads.clear();
    CHECK(gil.releases() == 8);
}

TEST_CASE("the lock keeps each step whole, but not a pair with a checkpoint between") {
    Queue& queue = queue_with(1ms);
    int balance = 0;
    std::jthread other([&] {
        const std::lock_guard running(queue.gil);
        balance += 10;
    });
    const int seen = balance;
    while (queue.gil.releases() == 0) queue.gil.checkpoint();
    balance = seen + 1;
    queue.finish();
    CHECK(balance == 1);
    CHECK_THROWS_AS(queue.gil.unlock(), Misuse);
}
