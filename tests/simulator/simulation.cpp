#include "simulation.hpp"

#include <fmt/format.h>

#include <cstdlib>

#include <support/catch.hpp>
#include <weft/hang_report.hpp>
#include <weft/run.hpp>
#include <weft/timeline.hpp>

#include "simulated_driver.hpp"

// There only in a build with a sanitizer.
extern "C" [[gnu::weak]] void __sanitizer_set_death_callback(void (*callback)());

namespace weft::test {
namespace {

class SimulatedClock final : public Clock {
public:
    explicit SimulatedClock(Time& now) : now_(now) {}

    Time now() override { return now_; }
    void block_until(Time deadline) override { now_ = std::max(now_, deadline); }
    void idle_until(Time deadline, Driver& driver, bool /*outside_work*/) override {
        driver.wait(deadline == never ? never : deadline - now_);
    }

private:
    Time& now_;
};

// Any ready job may run next, as on several cores.
class ShuffledLoop final : public EventLoop {
public:
    ShuffledLoop(Dice& dice, Time& now, std::unique_ptr<Driver> driver)
        : EventLoop(std::make_unique<SimulatedClock>(now), std::move(driver)), dice_(dice) {}
    ~ShuffledLoop() override { close(); }

private:
    static constexpr int most_turns = 1'000'000;

    void push(Job& job) override { jobs_.push_back(&job); }
    Job* pop() override {
        if (++turns_ > most_turns) fatal("the simulation does not end:\n" + describe_all_tasks());
        if (jobs_.empty()) return nullptr;
        std::swap(jobs_[dice_.below(jobs_.size())], jobs_.back());
        Job* job = jobs_.back();
        jobs_.pop_back();
        return job;
    }

    Dice& dice_;
    std::vector<Job*> jobs_;
    int turns_ = 0;
};

bool is_system_error(const std::exception_ptr& error) {
    try {
        std::rethrow_exception(error);
    } catch (const std::system_error&) {
        return true;
    } catch (...) {
        return false;
    }
}

std::optional<std::uint64_t> setting(const char* name) {
    const char* text = std::getenv(name);
    if (text == nullptr) return std::nullopt;
    char* end = nullptr;
    const std::uint64_t number = std::strtoull(text, &end, 10);
    if (end == text || *end != '\0' || *text == '-') FAIL(name << " is no number: " << text);
    return number;
}

std::uint64_t seed_under_way = 0;

std::string how_to_replay() {
    return fmt::format("Replay seed {0} with: WEFT_SEED={0} {1} \"{2}\"", seed_under_way,
                       program_invocation_name, Catch::getResultCapture().getCurrentTestName());
}

void check_seed(const Story& story, std::uint64_t seed) {
    seed_under_way = seed;
    INFO(how_to_replay());  // Catch2 prints it after a crash too
    const std::string failure = simulate(story, seed);
    REQUIRE(failure == "");  // NOLINT(readability-container-size-empty): this way it is printed
}

}  // namespace

std::string simulate(const Story& story, std::uint64_t seed) {
    World world(seed);
    Time now{};
    auto driver = std::make_unique<SimulatedDriver>(world.dice, world.kernel, now);
    const std::string& deadlock = driver->deadlock;
    ShuffledLoop runtime(world.dice, now, std::move(driver));
    // A call may fail just as it loses a race, and is then rightly reported.
    runtime.on_error = [&](const std::exception_ptr& error, const std::string& source) {
        world.expect(!world.dice.calm() && is_system_error(error),
                     source + " failed, and nobody awaited it: " + describe(error));
    };
    try {
        run(runtime, story(world));
    } catch (const std::exception& error) {
        world.expect(false, error.what());
    }
    world.expect(world.kernel.open_count() == 0, "a descriptor was left open");
    return deadlock.empty() ? world.failure : deadlock;
}

void check_seeds(const Story& story) {
    if (__sanitizer_set_death_callback != nullptr) {
        __sanitizer_set_death_callback([] { fmt::print(stderr, "{}\n", how_to_replay()); });
    }
    if (const auto seed = setting("WEFT_SEED")) {
        const char* file = std::getenv("WEFT_TIMELINE");
        Timeline().draw(file != nullptr ? file : "-", [&] {
            check_seed(story, *seed);
            return 0;
        });
        return;
    }
    const std::uint64_t count = setting("WEFT_SEEDS").value_or(1000);
    for (std::uint64_t seed = 0; seed < count; ++seed) check_seed(story, seed);
}

}  // namespace weft::test
