#include <parallel_sort.hpp>
#include <support/catch.hpp>
#include <support/tasks.hpp>
#include <support/workers.hpp>
#include <weft/work_stealing.hpp>

using namespace weft;
using namespace weft::test;
using namespace std::chrono_literals;

namespace {

// Runs Forks::run on three children that only note their turn. The first plays the thief.
struct Family {
    struct Child final : Fork {
        FutureState* call() noexcept override {
            family->called.push_back(family->index_of(this));
            if (this == family->children.data()) family->rob();
            return nullptr;
        }
        FutureState& spawn() noexcept override { std::abort(); }
        Family* family = nullptr;
    };

    explicit Family(int theft_count) : thefts(theft_count) {
        for (Child& child : children) child.family = this;
        Forks forks(std::source_location::current());
        offers = &deque;
        all_done = forks.run(3, [this](std::size_t i) -> Fork& { return children.at(i); });
        offers = nullptr;
    }
    void rob() {
        for (int i = 0; i < thefts; ++i) stolen.push_back(index_of(deque.steal()));
    }
    [[nodiscard]] long index_of(const Job* job) const {
        return job == nullptr ? -1 : static_cast<const Child*>(job) - children.data();
    }

    int thefts;
    OfferDeque deque;
    std::array<Child, 3> children;
    std::vector<long> called;
    std::vector<long> stolen;
    bool all_done = false;
};

Coro<long> fib(int n) {
    if (n < 2) co_return n;
    const auto [a, b] = co_await fork_join(fib(n - 1), fib(n - 2));
    co_return a + b;
}

Coro<int> chain(int length) {
    if (length == 0) co_return 0;
    const auto [rest, one] = co_await fork_join(chain(length - 1), fib(1));
    co_return rest + static_cast<int>(one);
}

[[maybe_unused]] Coro<> fork_to_meet(Meeting& meeting, std::size_t count) {
    const auto child = [&meeting](std::size_t) { return attend(meeting); };
    co_await fork_join(count, child);
}

template <class T, class Less>
void sort_on(int threads, std::vector<T>& items, Less less) {
    WorkStealing runtime({.threads = threads});
    run(runtime, parallel_sort(std::span<T>(items), less));
}

[[maybe_unused]] std::vector<int> scrambled(int count) {
    std::vector<int> items(count);
    for (int i = 0; i < count; ++i) items[i] = static_cast<int>(i * 2654435761U >> 18);
    return items;
}

}  // namespace

TEST_CASE("a parent with no thief calls each child, and leaves nothing on offer", "[15.6]") {
    Family family(0);
    CHECK(family.called == std::vector<long>{0, 1, 2});
    CHECK(family.all_done);
    CHECK(family.deque.steal() == nullptr);
}

TEST_CASE("a thief gets the last child, and the parent calls the others", "[15.6]") {
    const Family family(1);
    CHECK(family.stolen == std::vector<long>{2});
    CHECK(family.called == std::vector<long>{0, 1});
    CHECK_FALSE(family.all_done);
}

TEST_CASE("fork_join gives the same sum on one worker and on three", "[15.6]") {
    for (const int threads : {1, 3}) {
        WorkStealing runtime({.threads = threads});
        CHECK(run(runtime, fib(18)) == 2584);
    }
}

TEST_CASE("children that are stolen run beside their parent, which waits for them", "[15.6]") {
    Meeting meeting(3);
    WorkStealing runtime({.threads = 3});
    run(runtime, fork_to_meet(meeting, 3));
    CHECK(meeting.all_met());
}

TEST_CASE("children that wait overlap, and their values come in order", "[15.6]") {
    const auto main = [](Diary& diary) -> Coro<> {
        const auto [a, b] = co_await fork_join(value_after(2s, 1), value_after(1s, 2));
        diary.timed(fmt::format("{} {}", a, b));
    };
    CHECK(order_of(main) == Order{"1 2 at 2000ms"});
}

TEST_CASE("a child that fails cancels one that waits") {
    const auto main = [](Diary& diary) -> Coro<> {
        co_await note_ending(diary, fork_join(nap(diary, "slow", 1h), fail_after(1s, "no")));
    };
    CHECK(order_of(main) == Order{"slow ends at 1000ms", "no at 1000ms"});
}

TEST_CASE("forks nest deeper than a stack could") {
    WorkStealing runtime({.threads = 2});
    CHECK(run(runtime, chain(50'000)) == 50'000);
}

TEST_CASE("stealing spreads tasks from one worker to all") {
    WorkStealing runtime({.threads = 3});
    CHECK(uses_every_worker(runtime));
}

TEST_CASE("a held worker's jobs are stolen, and its timers fired") {
    WorkStealing runtime({.threads = 2});
    CHECK(run(runtime, others_step_in()));
}

TEST_CASE("in a trace, a stolen fork has a name and an end") {
    struct Count final : TraceSink {
        void record(const TraceEvent& event) override {
            if (event.kind == TraceKind::spawn) ++begun;
            if (event.kind == TraceKind::finish) ++ended;
            if (event.text == "fork") ++forks;
        }
        std::atomic<int> begun = 0;
        std::atomic<int> ended = 0;
        std::atomic<int> forks = 0;
    } count;
    Meeting meeting(2);
    const TraceScope scope(&count);
    WorkStealing runtime({.threads = 2});
    run(runtime, fork_to_meet(meeting, 2));
    CHECK(count.forks.load() == 1);
    CHECK(count.begun.load() == count.ended.load());
}

TEST_CASE("parallel_sort sorts any number of items, by the order given", "[15.8]") {
    for (const int count : {0, 1, 2, 3, 100, 4097, 20'001}) {
        for (const int threads : {1, 3}) {
            INFO(count << " items on " << threads << " workers");
            std::vector<int> items = scrambled(count);
            std::vector<int> expected = items;
            std::sort(expected.begin(), expected.end(), std::greater<>());
            sort_on(threads, items, std::greater<>());
            const bool sorted = items == expected;
            CHECK(sorted);
        }
    }
}

TEST_CASE("parallel_sort moves items, and does not copy them", "[15.8]") {
    std::vector<std::unique_ptr<int>> items;
    for (const int item : scrambled(5000)) items.push_back(std::make_unique<int>(item));
    const auto less = [](const auto& a, const auto& b) { return *a < *b; };
    sort_on(2, items, less);
    CHECK(std::is_sorted(items.begin(), items.end(), less));
}

TEST_CASE("parallel_sort has no slow input", "[15.8]") {
    for (const int step : {1, -1, 0}) {
        INFO("each item is the last plus " << step);
        std::vector<int> items(10'000);
        for (std::size_t i = 1; i < items.size(); ++i) items[i] = items[i - 1] + step;
        std::atomic<long> allowed = 100 * std::ssize(items);
        sort_on(2, items, [&](int a, int b) {
            if (--allowed < 0) throw std::runtime_error("too many comparisons");
            return a < b;
        });
        CHECK(std::is_sorted(items.begin(), items.end()));
    }
}

TEST_CASE("parallel_sort throws what the comparison throws", "[15.8]") {
    std::vector<int> items = scrambled(10'000);
    std::atomic<int> comparisons = 0;
    const auto less = [&](int a, int b) {
        if (++comparisons == 20'000) throw std::runtime_error("no order");
        return a < b;
    };
    CHECK_THROWS_WITH(sort_on(2, items, less), "no order");
}

TEST_CASE("parallel_sort shares the work between two workers", "[15.8]") {
    std::vector<int> items = scrambled(50'000);
    std::array<std::atomic<int>, 2> comparisons{};
    sort_on(2, items, [&](int a, int b) {
        const int worker = this_loop->index();
        // Dawdles for as long as it is alone, so that even a busy machine runs the other worker.
        if (++comparisons.at(worker) % 3000 == 0 && comparisons.at(1 - worker) == 0) block(4ms);
        return a < b;
    });
    CHECK(comparisons[0].load() > 0);
    CHECK(comparisons[1].load() > 0);
}
