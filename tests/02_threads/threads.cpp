#include <on_threads.hpp>
#include <support/catch.hpp>
#include <support/other_thread.hpp>
#include <tally.hpp>

using namespace weft;

TEST_CASE("on_threads returns only when its jobs have ended", "[02.1]") {
    static std::latch finish(1);  // static: it must outlive a thread that was not joined
    static const std::function<void(std::size_t)> job = [](std::size_t) { finish.wait(); };
    std::atomic<bool> returned = false;
    test::OtherThread caller([&] {
        on_threads(1, job);
        returned = true;
    });
    const bool waited = caller.blocks() && !returned;
    finish.count_down();
    CHECK(waited);
}

TEST_CASE("all the jobs are running at the same time", "[02.1]") {
    test::Meeting meeting(3);
    on_threads(3, [&](std::size_t) { meeting.meet(); });
    CHECK(meeting.all_met());
}

TEST_CASE("each job gets a number of its own", "[02.1]") {
    std::mutex mutex;
    std::vector<std::size_t> numbers;
    const auto note = [&](std::size_t number) {
        const std::lock_guard guard(mutex);
        numbers.push_back(number);
    };
    on_threads(0, note);
    on_threads(5, note);
    std::sort(numbers.begin(), numbers.end());
    CHECK(numbers == std::vector<std::size_t>{0, 1, 2, 3, 4});
}

TEST_CASE("a tally can be read while two threads add to it", "[02.2]") {
    Tally tally;
    std::atomic<bool> torn = false;
    on_threads(3, [&](std::size_t thread) {
        for (int i = 0; i < 1000; ++i) {
            if (thread > 0) {
                tally.add_file(10);
            } else if (const Tally::Totals seen = tally.totals(); seen.bytes != seen.files * 10) {
                torn = true;
            }
        }
    });
    INFO("a data race: the two totals were read or written half-way through a change");
    CHECK_FALSE(torn);
    CHECK(tally.totals().files == 2000);
}
