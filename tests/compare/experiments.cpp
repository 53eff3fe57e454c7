// What tells each stage from its neighbours. Where a stage should overlap two things, the slow one
// lasts until it does; where it should not, no length of time would let it.
#include <algorithm>

#include <support/each_stage.hpp>
#include <weft/compare/experiments.hpp>

#include "compare.hpp"

using namespace std::chrono_literals;
using namespace weft;
using namespace weft::compare;
using Counts = std::vector<std::size_t>;

namespace {

bool is_one_of(const std::string& stage, const Names& stages) {
    return std::ranges::count(stages, stage) > 0;
}

Slowness slowness_for(bool overlaps) {
    return {overlaps ? 60s : 20ms, /*ends_at_overlap=*/true};
}

}  // namespace

TEST_CASE("downloads overlap except on blocking and event-loop, some with a thread for each") {
    test::on_stages(all_stages(), [](const std::string& stage) {
        const bool overlaps = !is_one_of(stage, {"blocking", "event-loop"});
        const Counts counts = download_files(stage, slowness_for(overlaps)).counts;
        CHECK(counts[0] == (overlaps ? 6 : 1));
        if (is_one_of(stage, {"threads", "futures"})) {
            CHECK(counts[1] == 7);
        } else if (stage == "proactor-pool") {
            CHECK(counts[1] > 1);  // a thread that is free is used again
        } else if (!is_multi_core_stage(stage)) {
            CHECK(counts[1] == 1);
        }
    });
}

TEST_CASE("a slow file holds the reactor, and not a proactor") {
    test::on_stages(all_stages(), [](const std::string& stage) {
        const bool overlaps = !is_one_of(stage, {"blocking", "event-loop", "reactor"});
        CHECK((write_slow_file(stage, slowness_for(overlaps)).counts[0] > 0) == overlaps);
    });
}

TEST_CASE("round-robin leaves long tasks on one worker, where the others share them out") {
    test::on_stages(all_stages(), [](const std::string& stage) {
        const bool overlaps =
            is_one_of(stage, {"threads", "futures", "global-queue", "work-stealing"});
        CHECK((do_uneven_work(stage, slowness_for(overlaps)).counts[0] > 1) == overlaps);
    });
}

TEST_CASE("every tiny task runs once, and only `threads` starts a thread for each") {
    test::on_stages(all_stages(), [](const std::string& stage) {
        const Measurement measured = spawn_tiny_tasks(stage, {});
        CHECK(measured.counts[0] == measured.parts);
        if (stage == "threads") {
            CHECK(measured.counts[1] == measured.parts);
        } else {
            CHECK(measured.counts[1] <= 2);
        }
    });
}

TEST_CASE("a measured program has a row for each stage") {
    const Finished shown = test::compare_with({"downloads", "--as", "blocking,reactor"});
    CHECK(shown.status == 0);
    CHECK(shown.err.empty());
    test::check_fits(shown.out);
    CHECK_THAT(test::flat(shown.out), test::has_text("│ 1 │ 1 reactor │"));
}
