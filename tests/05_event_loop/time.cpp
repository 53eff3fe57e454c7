// Timers, delays and clocks.
#include <support/catch.hpp>
#include <support/diary.hpp>

using namespace std::chrono_literals;
using namespace weft;
using namespace weft::test;

namespace {

// A loop's timers without the loop, on a clock that the test moves.
class Alarms {
public:
    Timer& set(std::string name, Delay delay) {
        Timer& alarm = alarms_.emplace_back(std::move(name), fired_);
        timers.set(alarm, clock.now(), delay);
        return alarm;
    }
    Order fire_at(Time time) {
        clock.block_until(time);
        count = timers.fire_due(clock);
        return std::exchange(fired_, {});
    }

    VirtualClock clock;
    Timers timers;
    int count = 0;

private:
    struct Alarm : Timer {
        Alarm(std::string called, Order& to) : name(std::move(called)), fired(to) {}
        void expire() noexcept override { fired.push_back(name); }
        std::string name;
        Order& fired;
    };
    Order fired_;
    std::deque<Alarm> alarms_;
};

// Returns at once, and keeps the limit of each wait.
struct HastyDriver : Driver {
    void wait(Duration limit) override { limits.push_back(limit); }
    void notify() override {}
    std::vector<Duration> limits;
};

}  // namespace

TEST_CASE("a timer fires exactly at its deadline, and once", "[05.2]") {
    Alarms alarms;
    alarms.set("a", 1s);
    CHECK(alarms.fire_at(1s - 1ns).empty());
    CHECK(alarms.fire_at(1s) == Order{"a"});
    CHECK(alarms.fire_at(2s).empty());
}

TEST_CASE("all timers that are due fire, earliest first, and are counted", "[05.2]") {
    Alarms alarms;
    for (const int seconds : {3, 1, 9, 2}) alarms.set(std::to_string(seconds), seconds * 1s);
    CHECK(alarms.fire_at(5s) == Order{"1", "2", "3"});
    CHECK(alarms.count == 3);
    CHECK(alarms.timers.next_deadline() == 9s);
}

TEST_CASE("timers with one deadline fire in the order in which they were set", "[05.2]") {
    Alarms alarms;
    for (const char* name : {"a", "b", "c", "d", "e"}) {
        alarms.set(name, 1s - alarms.clock.now());
        alarms.clock.block_until(alarms.clock.now() + 1ms);
    }
    CHECK(alarms.fire_at(1s) == Order{"a", "b", "c", "d", "e"});
}

TEST_CASE("a timer can be cancelled until it has fired") {
    Alarms alarms;
    Timer& first = alarms.set("a", 1s);
    Timer& second = alarms.set("b", 1s);
    CHECK(alarms.timers.cancel(first));
    CHECK_FALSE(alarms.timers.cancel(first));
    CHECK(alarms.fire_at(1s) == Order{"b"});
    CHECK_FALSE(alarms.timers.cancel(second));
    CHECK(alarms.timers.next_deadline() == never);
}

TEST_CASE("under random setting, cancelling and firing, timers agree with a sorted map") {
    std::mt19937 random(5);
    Alarms alarms;
    std::map<std::pair<Time, int>, Timer*> model;
    for (int step = 0; step < 20'000; ++step) {
        const auto choice = random() % 8;
        if (choice < 5) {
            // Many of these delays share a lane without being equal.
            const Duration delay = random() % 4 * 251ms + random() % 3 * 400us;
            model[{alarms.clock.now() + delay, step}] = &alarms.set(std::to_string(step), delay);
        } else if (choice == 5 && !model.empty()) {
            const auto victim = std::next(model.begin(), random() % model.size());
            REQUIRE(alarms.timers.cancel(*victim->second));
            model.erase(victim);
        } else {
            const Time time = alarms.clock.now() + random() % 5 * 1ms;
            Order due;
            for (; !model.empty() && model.begin()->first.first <= time;
                 model.erase(model.begin())) {
                due.push_back(std::to_string(model.begin()->first.second));
            }
            REQUIRE(alarms.fire_at(time) == due);
        }
    }
}

TEST_CASE("a delay is never negative, never rounded down, and never overflows") {
    CHECK(Delay(-1s).length() == 0s);
    CHECK(Delay(std::chrono::duration<double, std::nano>(0.5)).length() == 1ns);
    CHECK(Delay(std::chrono::hours::max()).length() == never);
    CHECK(Delay(1s).after(never - 1ns) == never);
}

TEST_CASE("an idle virtual clock jumps to the deadline without a real wait", "[05.5]") {
    VirtualClock clock;
    HastyDriver driver;
    clock.idle_until(1h, driver, /*outside_work=*/false);
    CHECK(clock.now() == 1h);
    CHECK(driver.limits.empty());
}

TEST_CASE("a virtual clock never goes back, even if the deadline has passed", "[05.5]") {
    VirtualClock clock;
    HastyDriver driver;
    clock.block_until(3s);
    clock.idle_until(1s, driver, /*outside_work=*/false);
    CHECK(clock.now() == 3s);
}

TEST_CASE("a virtual clock does not jump while outside work may come first", "[05.5]") {
    VirtualClock clock;
    HastyDriver driver;
    clock.idle_until(1h, driver, /*outside_work=*/true);
    CHECK(clock.now() < 1h);
    CHECK(driver.limits == std::vector<Duration>{1h});
}

TEST_CASE("a virtual clock does not jump to never", "[05.5]") {
    VirtualClock clock;
    HastyDriver driver;
    clock.idle_until(never, driver, /*outside_work=*/false);
    CHECK(clock.now() < never);
}

TEST_CASE("Hello/World by callback overlaps its two waits") {
    Diary diary;
    VirtualLoop runtime;
    Loop& loop = runtime.loop();
    call_soon(loop, [&] {
        diary.timed("Hello");
        call_later(loop, 1s, [&] { diary.timed("Hello ends"); });
    });
    call_later(loop, 1s, [&] { diary.timed("World"); });
    runtime.run();
    CHECK(diary.lines == Order{"Hello at 0ms", "World at 1000ms", "Hello ends at 1000ms"});
}

TEST_CASE("on the real clock no timer is early") {
    EventLoop runtime;
    int on_time = 0;
    for (const Duration delay : {0ns, 1ns, Duration(999us), Duration(5ms)}) {
        const Time due = runtime.clock().now() + delay;
        call_later(runtime.loop(), delay, [&on_time, due] { on_time += now() >= due; });
    }
    runtime.run();
    CHECK(on_time == 4);
}

TEST_CASE("a timer that can never fire does not keep the loop alive, and is freed") {
    const auto calls = std::make_shared<int>(0);
    EventLoop runtime;
    call_later(runtime.loop(), never, [calls] { ++*calls; });
    runtime.run();
    CHECK(*calls == 0);
    CHECK(calls.use_count() == 1);
}
