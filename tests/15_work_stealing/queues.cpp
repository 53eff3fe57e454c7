#include <support/catch.hpp>
#include <support/workers.hpp>
#include <weft/work_stealing.hpp>

using namespace weft;
using namespace weft::test;

namespace {

using Numbers = std::vector<long>;

// Jobs numbered from 0, in the order in which they are made.
struct Jobs {
    Job& next() { return all.emplace_back(static_cast<long>(all.size())); }
    void push(auto& queue, int count) {
        for (int i = 0; i < count; ++i) queue.push(next());
    }

    std::deque<Numbered> all;
};

Numbers pop_all(auto& queue) {
    Numbers numbers;
    while (const Job* job = queue.pop()) numbers.push_back(number_of(job));
    return numbers;
}

[[maybe_unused]] Numbers steal(StealQueue& queue) {
    Numbers numbers;
    const bool any = queue.steal_half([&](Job& job) { numbers.push_back(number_of(&job)); });
    if (any == numbers.empty()) throw std::logic_error("steal_half must say whether it got any");
    return numbers;
}

// Runs `owner` here beside two threads that keep calling `thief`. Each notes the jobs that it got.
void check_each_is_taken_once(Jobs& jobs, auto owner, auto thief) {
    std::array<Numbers, 3> taken;
    {
        const auto keep_stealing = [&](const std::stop_token& stop, std::size_t index) {
            while (!stop.stop_requested()) thief(taken.at(index));
        };
        const std::jthread one(keep_stealing, 1);
        const std::jthread two(keep_stealing, 2);
        for (int round = 0; round < 20'000; ++round) owner(taken[0], 1 + round % 3);
    }
    std::vector<int> times(jobs.all.size());
    for (const Numbers& numbers : taken) {
        for (const long number : numbers) ++times.at(number);
    }
    INFO("So many jobs were lost, or taken twice:");
    CHECK(std::ranges::count_if(times, [](int count) { return count != 1; }) == 0);
}

// A runtime that never runs, so that a test can play each of its workers in turn.
struct Stopped : Jobs {
    explicit Stopped(int threads) : runtime({.threads = threads}) {}
    Workers::Queue& queue(std::size_t index) {
        return static_cast<Workers::Queue&>(runtime.loop(index).ready());
    }

    WorkStealing runtime;
};

}  // namespace

TEST_CASE("the owner's queue is first in, first out, as it wraps and grows", "[15.1]") {
    Jobs jobs;
    StealQueue queue(4);
    CHECK(queue.pop() == nullptr);
    jobs.push(queue, 3);
    CHECK(pop_all(queue) == Numbers{0, 1, 2});
    jobs.push(queue, 6);
    CHECK(pop_all(queue) == Numbers{3, 4, 5, 6, 7, 8});
}

TEST_CASE("a thief sees all that the owner wrote before its push", "[15.1]") {
    Numbered job;
    StealQueue queue;
    const auto owner = [&] {
        job.number = 7;
        queue.push(job);
    };
    one_then_the_other(owner, [&] { CHECK(steal(queue) == Numbers{7}); });
}

TEST_CASE("a thief takes the older half", "[15.2]") {
    Jobs jobs;
    StealQueue queue;
    CHECK(steal(queue).empty());
    jobs.push(queue, 4);
    CHECK(steal(queue) == Numbers{0, 1});
    CHECK(pop_all(queue) == Numbers{2, 3});
}

TEST_CASE("a single job can be stolen", "[15.2]") {
    Jobs jobs;
    StealQueue queue;
    jobs.push(queue, 1);
    CHECK(steal(queue) == Numbers{0});
    CHECK(queue.pop() == nullptr);
}

TEST_CASE("one theft takes no more than most_stolen", "[15.2]") {
    Jobs jobs;
    StealQueue queue;
    jobs.push(queue, 4 * StealQueue::most_stolen);
    CHECK(std::ssize(steal(queue)) == StealQueue::most_stolen);
}

TEST_CASE("a thief keeps its jobs though the owner fills the slots again", "[15.2]") {
    Jobs jobs;
    StealQueue queue(4);
    jobs.push(queue, 4);
    Numbers stolen;
    queue.steal_half([&](Job& job) {
        if (stolen.empty()) jobs.push(queue, 2);
        stolen.push_back(number_of(&job));
    });
    CHECK(stolen == Numbers{0, 1});
}

TEST_CASE("a job is not handed to the thief until it has been claimed", "[15.2]") {
    Jobs jobs;
    StealQueue queue;
    jobs.push(queue, 2);
    Numbers owners;
    queue.steal_half([&](Job& /*job*/) { owners = pop_all(queue); });
    CHECK(owners == Numbers{1});
}

TEST_CASE("among an owner and two thieves, each job is taken once", "[15.1][15.2]") {
    Jobs jobs;
    StealQueue queue(2);
    const auto owner = [&](Numbers& taken, int count) {
        jobs.push(queue, count);
        while (const Job* job = queue.pop()) taken.push_back(number_of(job));
    };
    check_each_is_taken_once(jobs, owner, [&](Numbers& taken) {
        queue.steal_half([&](Job& job) { taken.push_back(number_of(&job)); });
    });
}

TEST_CASE("a worker with a job of its own robs nobody", "[15.3]") {
    Stopped two(2);
    CHECK_FALSE(two.queue(0).find_work());
    two.push(two.queue(0), 1);
    two.push(two.queue(1), 2);
    CHECK(two.queue(0).find_work());
    CHECK(pop_all(two.queue(0)) == Numbers{0});
}

TEST_CASE("a job from outside comes before a theft", "[15.3]") {
    Stopped two(2);
    two.push(two.queue(1), 2);
    two.runtime.post(two.next());
    CHECK(two.queue(0).find_work());
    CHECK(pop_all(two.queue(0)) == Numbers{2});
}

TEST_CASE("a thief finds whichever worker has the work", "[15.3]") {
    for (const std::size_t victim : {2, 0}) {
        INFO("worker 1 is idle, and the jobs are with worker " << victim);
        Stopped three(3);
        three.push(three.queue(victim), 4);
        CHECK(three.queue(1).find_work());
        CHECK(pop_all(three.queue(1)) == Numbers{0, 1});
    }
}

TEST_CASE("a thief starts with the next worker, and robs only one", "[15.3]") {
    Stopped three(3);
    three.push(three.queue(0), 2);
    three.push(three.queue(2), 2);
    CHECK(three.queue(1).find_work());
    CHECK(pop_all(three.queue(1)) == Numbers{2});
}

TEST_CASE("a queue that is never empty does not starve the global one", "[15.4]") {
    Stopped one(1);
    one.push(one.queue(0), 1);
    for (int i = 0; i < 500; ++i) one.runtime.post(one.next());
    int from_outside = 0;
    for (int i = 0; i < 500; ++i) {
        Job* job = one.queue(0).pop();
        REQUIRE(job != nullptr);
        number_of(job) == 0 ? one.queue(0).push(*job) : void(++from_outside);
    }
    INFO("That is how many of 500 pops gave a job from the global queue.");
    REQUIRE(from_outside > 1);
    INFO("A worker looks there only now and then: its own queue comes first.");
    CHECK(from_outside < 50);
}

TEST_CASE("the owner takes back the only offer", "[15.7]") {
    Jobs jobs;
    OfferDeque deque;
    jobs.push(deque, 1);
    CHECK(deque.take_back());
    CHECK(deque.steal() == nullptr);
}

TEST_CASE("the owner takes the newest offers, and thieves the oldest", "[15.7]") {
    Jobs jobs;
    OfferDeque deque(2);
    jobs.push(deque, 3);
    CHECK(deque.take_back());
    CHECK(number_of(deque.steal()) == 0);
    CHECK(number_of(deque.steal()) == 1);
    CHECK(deque.steal() == nullptr);
    CHECK_FALSE(deque.take_back());
}

TEST_CASE("a deque that was emptied, by either side, can be used again", "[15.7]") {
    Jobs jobs;
    OfferDeque deque;
    jobs.push(deque, 1);
    deque.take_back();
    jobs.push(deque, 1);
    CHECK(number_of(deque.steal()) == 1);
    deque.take_back();
    jobs.push(deque, 1);
    CHECK(number_of(deque.steal()) == 2);
}

TEST_CASE("among an owner and two thieves, each offer is taken once", "[15.7]") {
    Jobs jobs;
    OfferDeque deque(2);
    const auto owner = [&](Numbers& taken, int count) {
        jobs.push(deque, count);
        for (long back = 1; back <= count && deque.take_back(); ++back) {
            taken.push_back(std::ssize(jobs.all) - back);
        }
    };
    check_each_is_taken_once(jobs, owner, [&](Numbers& taken) {
        if (const Job* job = deque.steal()) taken.push_back(number_of(job));
    });
}
