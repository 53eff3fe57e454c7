// The watcher rule, played through step by step on one thread.
#include <support/catch.hpp>
#include <weft/idle_workers.hpp>

using namespace weft;

namespace {

struct Crew : IdleWorkers::Host {
    explicit Crew(int count, bool keep_watch = true) : idle(*this, count, keep_watch) {}

    void nudge(int worker) override { nudged.push_back(worker); }
    bool all_asleep(bool /*io_pending*/) override { return more_may_come; }

    // The worker looks for a job, finds none, and is told how to rest.
    std::string finds_nothing(int worker) {
        idle.stop_working(worker);
        const IdleWorkers::Rest rest = idle.lie_down(worker, false);
        if (rest == IdleWorkers::Rest::stop) return "stop";
        return rest == IdleWorkers::Rest::nap ? "nap" : "sleep";
    }
    void finds_a_job(int worker) {
        idle.get_up(worker);
        idle.start_working(worker);
    }

    IdleWorkers idle;
    std::vector<int> nudged;
    bool more_may_come = true;
};

}  // namespace

TEST_CASE("while a worker works, the first idle one keeps watch", "[14.6]") {
    Crew crew(2);
    CHECK(crew.finds_nothing(1) == "nap");
    CHECK(crew.finds_nothing(1) == "nap");
}

TEST_CASE("one watcher is enough", "[14.6]") {
    Crew crew(3);
    crew.finds_nothing(1);
    CHECK(crew.finds_nothing(2) == "sleep");
}

TEST_CASE("workers that share no work keep no watch", "[14.6]") {
    Crew crew(2, /*keep_watch=*/false);
    CHECK(crew.finds_nothing(1) == "sleep");
}

TEST_CASE("the watcher stays for one nap after a burst, and an idle runtime uses no CPU",
          "[14.6]") {
    Crew crew(2);
    crew.finds_nothing(1);
    crew.finds_nothing(0);
    crew.finds_a_job(0);
    CHECK(crew.finds_nothing(0) == "sleep");
    CHECK(crew.finds_nothing(1) == "nap");
    CHECK(crew.finds_nothing(1) == "sleep");
}

TEST_CASE("a watcher that goes to sleep leaves the post free", "[14.6]") {
    Crew crew(2);
    crew.finds_nothing(1);
    crew.finds_nothing(0);
    CHECK(crew.finds_nothing(1) == "sleep");
    crew.finds_a_job(0);
    CHECK(crew.nudged == std::vector{1});
}

TEST_CASE("a watcher that finds a job hands the watch on", "[14.7]") {
    Crew crew(3);
    crew.finds_nothing(1);
    crew.finds_nothing(2);
    crew.finds_a_job(1);
    CHECK(crew.nudged == std::vector{2});
    CHECK(crew.finds_nothing(2) == "nap");
}

TEST_CASE("a worker that finds a job wakes nobody while there is a watcher", "[14.7]") {
    Crew crew(3);
    crew.finds_nothing(1);
    crew.finds_nothing(2);
    crew.finds_a_job(2);
    CHECK(crew.nudged.empty());
}

TEST_CASE("a job from outside is published first, and then one sleeper is woken") {
    Crew crew(2);
    for (const int worker : {0, 1, 0}) crew.finds_nothing(worker);
    crew.idle.announce([&] { crew.nudged.push_back(-1); });
    CHECK(crew.nudged == std::vector{-1, 0});
}

TEST_CASE("the last worker to lie down ends the run, and wakes the rest to hear it") {
    Crew crew(2);
    crew.more_may_come = false;
    crew.finds_nothing(1);
    CHECK(crew.finds_nothing(0) == "stop");
    CHECK(crew.nudged == std::vector{0, 1});
    CHECK(crew.finds_nothing(1) == "stop");
}
