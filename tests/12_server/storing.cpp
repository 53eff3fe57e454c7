#include <support/catch.hpp>
#include <weft/allowance.hpp>
#include <weft/journal.hpp>
#include <weft/run.hpp>
#include <weft/toy_disk.hpp>
#include <weft/when_all.hpp>

using namespace weft;
using namespace std::chrono_literals;
using info::Phase;

namespace {

template <class T>
T run_virtually(Coro<T> main) {
    EventLoop runtime(std::make_unique<VirtualClock>());
    return run(runtime, std::move(main));
}

using Answers = std::vector<std::string>;

struct Store {
    bool commit(std::string_view record) { return run_virtually(file.commit(record, 1)); }

    // Gives such as "a: success at 10 ms".
    Coro<std::string> post(std::string name, Duration arrival) {
        co_await sleep(arrival);
        const std::string record = name + "\n";
        const bool stored = co_await journal.append(record);
        const bool durable = disk.durable.find(record) != std::string::npos;
        const char* success = durable ? "success" : "success, but it is NOT on the disk,";
        co_return fmt::format("{}: {} at {} ms", name, stored ? success : "fail", now() / 1ms);
    }

    // The clients are called a, b, c and so on.
    Answers post_at(const std::vector<Duration>& arrivals) {
        std::vector<Coro<std::string>> posts;
        char name = 'a';
        for (const Duration arrival : arrivals) posts.push_back(post({name++}, arrival));
        return run_virtually(when_all(std::move(posts)));
    }

    ToyDisk disk;
    RecordFile file{disk};
    Journal journal{file};
};

}  // namespace

TEST_CASE("a record that is reported stored would survive a power cut", "[12.1]") {
    Store store;
    CHECK(store.commit("one\n"));
    CHECK(store.disk.durable == "one\n");
}

TEST_CASE("a later commit leaves a stored record alone", "[12.1]") {
    Store store;
    store.commit("one\n");
    store.commit("two\n");
    CHECK(store.disk.durable == "one\ntwo\n");
    CHECK(store.disk.syncs == 2);
}

TEST_CASE("the part of a record that fitted on a full disk is taken back", "[12.1]") {
    Store store;
    store.commit("one\n");
    store.disk.capacity = 6;
    CHECK_FALSE(store.commit("two\n"));
    CHECK(store.disk.content == "one\n");
    CHECK(store.file.totals().failed == 1);
}

TEST_CASE("a record whose sync fails is taken back", "[12.1]") {
    Store store;
    std::string heard;
    store.file.on_failure = [&](const std::string& cause) { heard = cause; };
    store.disk.next_sync_fails = true;
    CHECK_FALSE(store.commit("one\n"));
    CHECK(store.disk.size() == 0);
    CHECK_THAT(heard, test::has_text("file sync"));
}

TEST_CASE("nothing is added after a torn record that could not be taken back", "[12.1]") {
    Store store;
    store.disk.capacity = 2;
    store.disk.next_truncate_fails = true;
    CHECK_FALSE(store.commit("one\n"));
    store.disk.capacity = 100;
    CHECK(store.commit("two\n"));
    CHECK(store.disk.durable == "two\n");
}

TEST_CASE("a lone record is committed at once", "[12.3]") {
    CHECK(Store().post_at({0ms}) == Answers{"a: success at 10 ms"});
}

TEST_CASE("a record that comes during a sync waits for one of its own", "[12.3]") {
    CHECK(Store().post_at({0ms, 5ms}) == Answers{"a: success at 10 ms", "b: success at 20 ms"});
}

TEST_CASE("all that come while the disk is busy share the next sync", "[12.3]") {
    const Answers expected{"a: success at 10 ms", "b: success at 20 ms", "c: success at 20 ms",
                           "d: success at 30 ms"};
    CHECK(Store().post_at({0ms, 2ms, 9ms, 12ms}) == expected);
}

TEST_CASE("tasks that are ready in the same turn share a sync, on an idle disk too", "[12.3]") {
    Store store;
    store.post_at({0ms, 0ms, 0ms});
    CHECK(store.disk.durable == "a\nb\nc\n");
    CHECK(store.disk.syncs == 1);
    CHECK(store.file.totals().records == 3);
}

TEST_CASE("a failed commit fails its whole batch, and no other", "[12.3]") {
    Store store;
    store.disk.next_sync_fails = true;
    const Answers expected{"a: fail at 20 ms", "b: fail at 20 ms", "c: success at 30 ms"};
    CHECK(store.post_at({0ms, 0ms, 5ms}) == expected);
    CHECK(store.disk.durable == "c\n");
}

TEST_CASE("a leader that is cancelled still commits for its followers") {
    Store store;
    const auto main = [&]() -> Coro<std::string> {
        const Task<std::string> leader = spawn(store.post("a", 0ms));
        const Task<std::string> follower = spawn(store.post("b", 0ms));
        co_await sleep(5ms);
        leader.cancel();
        co_return co_await follower;
    };
    CHECK(run_virtually(main()) == "b: success at 10 ms");
}

TEST_CASE("a full batch takes no more") {
    Store store;
    const std::string large(Journal::full_batch, 'x');
    run_virtually(when_all(store.journal.append(large), store.journal.append("b\n"),
                           store.journal.append("c\n")));
    CHECK(store.disk.syncs == 2);
    CHECK((store.disk.durable == large + "b\nc\n"));
}

TEST_CASE("a dripped head gets no more time than a silent one", "[12.5]") {
    const ServerLimits limits;
    Allowance allowance(limits);
    CHECK(allowance.left({Phase::head}, 0s) / 1s == 30);
    INFO("29 s into a head, a byte has come. The seconds left are:");
    CHECK(allowance.left({Phase::head}, 29s) / 1s == 1);
}

TEST_CASE("each request on a connection has time of its own", "[12.5]") {
    const ServerLimits limits;
    Allowance allowance(limits);
    allowance.left({Phase::head, 0}, 0s);
    CHECK(allowance.left({Phase::head, 1}, 29s) / 1s == 30);
    CHECK(allowance.left({Phase::body, 1}, 58s) / 1s == 30);
    CHECK(allowance.left({Phase::idle, 2}, 59s) / 1s == 60);
}

TEST_CASE("a long upload at a fair speed is never cut off", "[12.5]") {
    const ServerLimits limits;
    Allowance allowance(limits);
    for (std::size_t second = 0; second < 100; ++second) {
        const info::Progress progress{Phase::body, 0, second * 2000};
        REQUIRE(allowance.left(progress, std::chrono::seconds(second)) / 1s >= 30);
    }
}

TEST_CASE("a dripped body runs out of time", "[12.5]") {
    const ServerLimits limits;
    Allowance allowance(limits);
    allowance.left({Phase::body, 0, 0}, 0s);
    INFO("20 s into a body, one byte has come, which earns 1 ms. The milliseconds left are:");
    CHECK(allowance.left({Phase::body, 0, 1}, 20s) / 1ms == 10'001);
}

TEST_CASE("a fast start does not buy a long silence", "[12.5]") {
    const ServerLimits limits;
    Allowance allowance(limits);
    allowance.left({Phase::body, 0, 0}, 0s);
    CHECK(allowance.left({Phase::body, 0, 1'000'000}, 1s) / 1s == 30);
}

TEST_CASE("time that the server took is not held against the client") {
    const ServerLimits limits;
    Allowance allowance(limits);
    allowance.left({Phase::body}, 0s);
    allowance.restart();
    CHECK(allowance.left({Phase::body}, 100s) == 30s);
}
