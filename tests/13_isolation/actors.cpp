#include <barrier>

#include <support/catch.hpp>
#include <weft/actor.hpp>
#include <weft/run.hpp>
#include <weft/shield.hpp>
#include <weft/sleep.hpp>
#include <weft/timeout.hpp>
#include <weft/when_all.hpp>

using namespace weft;
using namespace std::chrono_literals;

namespace {

// Runs `here`. Only when that loop has gone to sleep does another runtime, on another thread, run
// `there`. So `here` is sure to have waited, with nothing on its own loop that could wake it.
template <class T>
T with_late_partner(Coro<T> here, Coro<> there) {
    struct LateDriver : SleepDriver {
        void wait(Duration limit) override {
            if (partner) std::jthread([&] { run(std::move(*partner)); }).join();
            partner.reset();
            SleepDriver::wait(limit);
        }
        std::optional<Coro<>> partner;
    };
    auto driver = std::make_unique<LateDriver>();
    driver->partner = std::move(there);
    EventLoop runtime(std::make_unique<RealClock>(), std::move(driver));
    return run(runtime, std::move(here));
}

Coro<> receive_into(int& value, Pipe<int> pipe) {
    const std::optional<int> message = co_await pipe.receive();
    value = message.value_or(-1);
}

Coro<> count_to(int last, Pipe<int> out) {
    for (int number = 1; number <= last; ++number) co_await out.send(number);
    out.close();
}

Coro<long> add_up(Pipe<int> in) {
    long sum = 0;
    while (true) {
        const std::optional<int> number = co_await in.receive();
        if (!number) co_return sum;
        sum += *number;
    }
}

Coro<> wait_for_ever() {
    Promise<> nobody;
    co_await nobody.future();
}

template <class Body, class... Arguments>
concept CanAct = requires(Body body, Arguments... arguments) { actor(body, arguments...); };

}  // namespace

TEST_CASE("a task may wait for a message from another runtime", "[13.6]") {
    const Pipe<int> pipe;
    int received = 0;
    with_late_partner(receive_into(received, pipe), pipe.send(7));
    CHECK(received == 7);
}

TEST_CASE("a sender may wait for another runtime to make room", "[13.6]") {
    const Pipe<int> pipe(0);
    int received = 0;
    with_late_partner(pipe.send(7), receive_into(received, pipe));
    CHECK(received == 7);
}

TEST_CASE("once no task waits on a pipe, the runtime expects nothing from outside", "[13.6]") {
    const Pipe<int> pipe;
    const auto main = [&]() -> Coro<bool> {
        co_await pipe.send(1);
        co_await pipe.receive();
        co_return this_loop->runtime().has_remotes();
    };
    INFO("a Remote that outlives the wait turns each later hang report into a silent hang");
    CHECK_FALSE(run(main()));
}

TEST_CASE("actors pass a stream through a small pipe, and lose nothing") {
    const Pipe<int> pipe(2);
    const auto [sent, first, second] =
        run(when_all(actor(count_to, 1000, pipe), actor(add_up, pipe), actor(add_up, pipe)));
    CHECK(first + second == 500'500);
}

TEST_CASE("actors run in parallel, even when they never suspend") {
    static std::barrier<> both(2);
    const auto meet = +[]() -> Coro<bool> {
        both.arrive_and_wait();
        co_return this_loop != nullptr;
    };
    CHECK(run(when_all(actor(meet), actor(meet))) == std::tuple(true, true));
}

TEST_CASE("a copy is the actor's own, and a moved or frozen value is the very same") {
    const auto change = +[](std::string text) -> Coro<std::string> { co_return text += "!"; };
    const std::string original = "hi";
    CHECK(run(actor(change, original)) == "hi!");
    CHECK(original == "hi");

    using Box = std::unique_ptr<int>;
    const auto hand_back = +[](Box box) -> Coro<Box> { co_return box; };
    Box box = std::make_unique<int>(1);
    const int* address = box.get();
    CHECK(run(actor(hand_back, std::move(box))).get() == address);

    const auto share = +[](Frozen<int> value) -> Coro<Frozen<int>> { co_return value; };
    const Frozen<int> frozen(5);
    CHECK(&*run(actor(share, frozen)) == &*frozen);
}

TEST_CASE("an actor cannot be given, or give back, a way to shared data") {
    int local = 0;
    const auto capturing = [&local]() -> Coro<int> { co_return local; };
    CHECK(CanAct<Coro<> (*)(int), int>);
    CHECK_FALSE(CanAct<decltype(capturing)>);
    CHECK_FALSE(CanAct<Coro<> (*)(int&), int>);
    CHECK_FALSE(CanAct<Coro<> (*)(std::shared_ptr<int>), std::shared_ptr<int>>);
    CHECK_FALSE(CanAct<Coro<> (*)(Channel<int>), Channel<int>>);
    CHECK_FALSE(CanAct<Coro<int*> (*)()>);
}

TEST_CASE("an actor's failure reaches its parent, and cancels its siblings") {
    const auto fail = +[]() -> Coro<> {
        co_await yield();
        throw std::runtime_error("out of cheese");
    };
    CHECK_THROWS_WITH(run(when_all(actor(add_up, Pipe<int>()), actor(fail))), "out of cheese");
}

TEST_CASE("a cancelled actor has cleaned up before its parent goes on") {
    const auto tidy = +[](Pipe<int> news) -> Coro<> {
        co_await news.send(1);
        try {
            co_await sleep(1h);
        } catch (const Cancelled&) {
        }
        co_await shield(news.send(2));
        throw_if_cancelled();
    };
    const Pipe<int> news;
    const auto main = [&]() -> Coro<long> {
        const Task<> task = spawn(actor(tidy, news));
        co_await news.receive();
        task.cancel();
        try {
            co_await task;
        } catch (const Cancelled&) {
            news.close();
        }
        co_return co_await add_up(news);
    };
    CHECK(run(main()) == 2);
}

TEST_CASE("a cancel reaches an actor that has only just been started") {
    for (int round = 0; round < 20; ++round) {
        CHECK_THROWS_AS(run(timeout(1ns, actor(add_up, Pipe<int>()))), TimedOut);
    }
}

TEST_CASE("an actor that is stuck on its own says so") {
    CHECK_THROWS_WITH(run(actor(wait_for_ever)), test::has_text("stuck"));
}
