// weft serve, against clients that other people wrote.
#include <weft/posix.hpp>

#include "running_server.hpp"

using namespace weft;
using namespace weft::test;

namespace {

std::string output_of(std::vector<std::string> arguments) {
    const Finished finished = run_process({std::move(arguments)});
    INFO(finished.err);
    CHECK(finished.status == 0);
    return finished.out;
}

}  // namespace

TEST_CASE("curl is answered as HTTP says") {
    if (!needs_program("curl")) return;
    on_stages(server_stages(), [](const std::string& stage) {
        const ScratchFolder folder;
        RunningServer server(folder / "records", stage);
        const auto curl = [&](const std::string& path, std::vector<std::string> options = {}) {
            options.insert(options.begin(), {"curl", "-q", "-sS", "--noproxy", "*", "-w",
                                             " %{http_code} %{num_connects};", server.url + path});
            return output_of(options);
        };
        const std::string large(200'000, 'x');
        write_file(folder / "large", large);
        write_file(folder / "huge", std::string((16 << 20) + 1, 'x'));
        const auto upload = [&](const char* name, const char* header) {
            return curl("/info", {"--data-binary", "@" + (folder / name).string(), "-H", header,
                                  "--expect100-timeout", "200"});
        };

        CHECK(curl("/health", {server.url + "/health"}) == "ok 200 1;ok 200 0;");
        CHECK(curl("/info", {"-d", "안녕"}) == "success 200 1;");
        CHECK(upload("large", "Transfer-Encoding: chunked") == "success 200 1;");
        CHECK(upload("large", "Expect: 100-continue") == "success 200 1;");
        CHECK_THAT(upload("huge", "Expect: 100-continue"), has_text(" 413 "));
        CHECK_THAT(curl("/info"), has_text(" 405 "));
        CHECK_THAT(curl("/nothing"), has_text(" 404 "));
        CHECK(server.stop(SIGINT).out.ends_with("stopped: 3 records, 3 syncs, 0 failed\n"));
        CHECK((read_file(folder / "records") == "안녕\n" + large + "\n" + large + "\n"));
    });
}

TEST_CASE("each record that Node's fetch is told was stored is in the file") {
    if (!needs_program("node")) return;
    on_stages(server_stages(), [](const std::string& stage) {
        const ScratchFolder folder;
        RunningServer server(folder / "records", stage);
        // Where an idle connection holds up the others, each more of them costs two seconds.
        const char* at_once = stage == "blocking" || stage == "event-loop" ? "1" : "20";
        const std::string script = source_path("tests/serve/fetch.js");
        write_file(folder / "acknowledged", output_of({"node", script, server.url, at_once}));
        server.stop();
        CHECK(!lines_of(folder / "records").empty());
        CHECK(lines_of(folder / "records") == lines_of(folder / "acknowledged"));
    });
}

// wrk cannot say which request a reply is for, so its records are counted. One more client, in the
// thick of them, knows exactly which of its own were acknowledged.
TEST_CASE("under wrk with 1,000 connections, every acknowledged record is in the file, once") {
    if (!needs_program("wrk") || !needs(posix::raise_file_limit() > 2000, "2,000 open files"))
        return;
    on_stages({"reactor", "work-stealing"}, [](const std::string& stage) {
        const ScratchFolder folder;
        RunningServer server(folder / "records", stage);
        Process wrk({{"wrk", "-t1", "-c1000", "-d2s", "--timeout", "60s", "-s",
                      source_path("tests/serve/post.lua"), server.url + "/info"}});
        constexpr std::size_t own = 10;
        Client client(server.address);
        for (std::size_t count = 0; count < own; ++count) {
            REQUIRE(client.post(fmt::format("own {}", count)) == "200 success");
        }
        const std::string report = wrk.wait(ample).out;
        const std::string summary = server.stop().out;
        INFO(report);
        CHECK_THAT(report, !has_text("Socket errors") && !has_text("Non-2xx"));
        const std::size_t acknowledged = std::stoul(report.substr(report.find("successes ") + 10));

        const std::multiset<std::string> lines = lines_of(folder / "records");
        const auto is_whole_and_single = [&](const std::string& line) {
            const bool whole = line.starts_with("own ") || (line.size() == 16 && line[15] == '.');
            return whole && lines.count(line) == 1;
        };
        CHECK(std::all_of(lines.begin(), lines.end(), is_whole_and_single));
        for (std::size_t count = 0; count < own; ++count) {
            CHECK(lines.contains(fmt::format("own {}", count)));
        }
        CHECK(acknowledged > 0);
        CHECK(lines.size() >= acknowledged + own);
        CHECK(lines.size() <= acknowledged + own + 1000);  // those in flight when wrk stopped
        CHECK_THAT(summary, has_text(fmt::format("stopped: {} records", lines.size())));
    });
}
