#include <support/catch.hpp>
#include <support/other_thread.hpp>
#include <weft/thread_pool.hpp>

using namespace weft;

namespace {

// Submits a job, and waits until the thread that ran it has gone back to sleep.
bool runs_then_sleeps(ThreadPool& pool) {
    const auto thread = std::make_shared<std::atomic<pid_t>>(0);
    pool.submit([thread] { *thread = gettid(); });
    return test::falls_asleep(*thread);
}

}  // namespace

TEST_CASE("a job runs, and then its thread stays and sleeps", "[02.3][02.4]") {
    ThreadPool pool(1);
    CHECK(runs_then_sleeps(pool));
}

TEST_CASE("a new job wakes a sleeping thread", "[02.3][02.4]") {
    ThreadPool pool(1);
    REQUIRE(runs_then_sleeps(pool));
    CHECK(runs_then_sleeps(pool));
}

// Before the next, which counts on a pool of one having one thread.
TEST_CASE("a pool never has more threads than its limit", "[02.4]") {
    std::latch finish(1);
    ThreadPool pool(2);
    for (int i = 0; i < 6; ++i) pool.submit([&] { finish.wait(); });
    const std::size_t threads = pool.thread_count();
    finish.count_down();
    CHECK(threads == 2);
}

TEST_CASE("jobs start first in, first out, and none is dropped at closing", "[02.3][02.4][02.5]") {
    std::vector<int> order;
    std::latch submitted(1);
    std::latch may_go_on(1);
    test::OtherThread owner([&] {
        ThreadPool pool(1);
        pool.submit([&] { may_go_on.wait(); });
        for (int i = 1; i <= 3; ++i) pool.submit([&order, i] { order.push_back(i); });
        submitted.count_down();
    });
    submitted.wait();
    const bool destructor_waited = owner.blocks();
    may_go_on.count_down();
    const bool destructor_returned = owner.ends();
    CHECK(destructor_waited);
    {
        INFO("the destructor is stuck: can the threads get the mutex, and see that it is closing?");
        CHECK(destructor_returned);
    }
    CHECK(order == std::vector{1, 2, 3});
}

TEST_CASE("a thread is started only when none is free", "[02.3][02.4]") {
    ThreadPool pool(4);
    CHECK(pool.thread_count() == 0);
    for (int i = 0; i < 2; ++i) REQUIRE(runs_then_sleeps(pool));
    CHECK(pool.thread_count() == 1);
}

TEST_CASE("a burst of jobs gets a thread each, though one was free", "[02.3][02.4]") {
    test::Meeting meeting(4);
    {
        ThreadPool pool(4);
        REQUIRE(runs_then_sleeps(pool));
        for (int i = 0; i < 4; ++i) pool.submit([&] { meeting.meet(); });
    }
    CHECK(meeting.all_met());
}

TEST_CASE("closing wakes every sleeping thread", "[02.5]") {
    test::Meeting meeting(3);
    std::array<std::atomic<pid_t>, 3> threads{};
    std::optional<ThreadPool> pool(3);
    for (std::atomic<pid_t>& thread : threads) {
        pool->submit([&] {
            meeting.meet();
            thread = gettid();
        });
    }
    for (const std::atomic<pid_t>& thread : threads) {
        REQUIRE(test::falls_asleep(thread));
    }
    const test::OtherThread closer([&] { pool.reset(); });
    CHECK(closer.ends());
}

TEST_CASE("a job may submit another while the pool closes, which starts no thread", "[02.4]") {
    std::latch submitted(1);
    std::latch may_go_on(1);
    std::atomic<bool> ran = false;
    std::size_t threads = 0;
    test::OtherThread owner([&] {
        ThreadPool pool(4);
        pool.submit([&] {
            may_go_on.wait();
            pool.submit([&] { ran = true; });
            threads = pool.thread_count();
        });
        submitted.count_down();
    });
    submitted.wait();
    CHECK(owner.blocks());  // in the destructor
    may_go_on.count_down();
    owner.join();
    CHECK(ran);
    CHECK(threads == 1);
}

TEST_CASE("jobs from many threads each run once") {
    std::vector<int> runs(2000);
    {
        ThreadPool pool(3);
        std::vector<std::jthread> senders;
        for (std::size_t first = 0; first < 4; ++first) {
            senders.emplace_back([&, first] {
                for (std::size_t i = first; i < runs.size(); i += 4) {
                    pool.submit([&runs, i] { ++runs[i]; });
                }
            });
        }
    }
    CHECK(runs == std::vector<int>(2000, 1));
}

TEST_CASE("a pool without threads and an empty job are refused") {
    CHECK_THROWS_WITH(ThreadPool(0), test::has_text("at least one thread"));
    CHECK_THROWS_WITH(ThreadPool(1).submit({}), test::has_text("empty job"));
}
