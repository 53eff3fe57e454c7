// That each benchmark does its work. How fast is for the race to say.

#include <support/catch.hpp>
#include <support/files.hpp>
#include <weft/json.hpp>
#include <weft/process.hpp>

using namespace weft;
using namespace weft::test;

TEST_CASE("each workload gives the checksum that the peers give") {
    const auto [workload, size, checksum] = GENERATE(table<std::string, int, std::int64_t>({
        {"spawn_join", 1000, 499'500},
        {"yield", 10, 10'000},
        {"ping_pong", 1000, 500'500},
        {"fan_in", 1000, 499'500},
        {"skynet", 1234, 760'761},
        {"fib", 15, 610},
        {"timers", 20, 671},
        {"parked", 1000, 1000},
        {"uneven", 4, 10496769048},
        {"echo", 200, 19'900},
    }));
    const std::string threads = GENERATE("1", "2");
    const bool by_spawn = GENERATE(false, true);
    Command command{{built_program("weft-bench"), workload, threads, std::to_string(size)}};
    if (by_spawn) command.arguments.emplace_back("--by-spawn");
    const Finished run = run_process(command);
    INFO(workload << " on " << threads << " threads: " << run.err);
    REQUIRE(run.status == 0);
    CHECK(Json::parse(run.out).at("checksum").integer() == checksum);
}

TEST_CASE("a size that would exhaust the machine is refused") {
    const Finished run = run_process({{built_program("weft-bench"), "fib", "1", "90"}});
    CHECK(run.status == 2);
    CHECK_THAT(run.err, has_text("at most 36"));
}
