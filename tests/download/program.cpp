// The downloader as a program: its stages, flags, signals and limits.
#include <fcntl.h>
#include <fmt/format.h>

#include <csignal>

#include <support/skip.hpp>
#include <weft/demo_server.hpp>
#include <weft/download/drivers.hpp>
#include <weft/run.hpp>
#include <weft/sleep.hpp>
#include <weft/stages.hpp>
#include <weft/task_group.hpp>

#include "harness.hpp"

using namespace std::chrono_literals;
using namespace weft;
using namespace weft::test;

namespace {

Words texts_of(const std::vector<Url>& urls) {
    Words texts;
    texts.reserve(urls.size());
    for (const Url& url : urls) texts.push_back(url.text());
    return texts;
}

// Sends a megabyte of a larger file for "/stalled", and the whole of any other.
ScriptedServer::Answer stall_or_answer(const ScriptedServer::Request& request) {
    if (request.target != "/stalled") return {reply("whole")};
    return {reply(std::string(2 << 20, 'x')).substr(0, 1 << 20)};
}

bool eventually(const std::function<bool()>& holds) {
    const auto deadline = std::chrono::steady_clock::now() + 60s;
    while (!holds() && std::chrono::steady_clock::now() < deadline)
        std::this_thread::sleep_for(1ms);
    return holds();
}

// The process has saved a file called "good", and has written a part of a larger one beside it.
bool has_good_and_part(const std::filesystem::path& folder, pid_t process) {
    if (!exists(folder / "good")) return false;
    const std::filesystem::directory_iterator open_files(fmt::format("/proc/{}/fd", process));
    return std::any_of(begin(open_files), end(open_files), [&](const auto& file) {
        std::error_code closed;
        if (read_symlink(file, closed).parent_path() != canonical(folder)) return false;
        return file_size(file, closed) > file_size(folder / "good") && !closed;
    });
}

// It holds a port, and does not listen.
Fd refusing_socket() {
    Fd socket = open_socket(AF_INET);
    REQUIRE(::bind(socket.get(), Address::loopback().raw(), Address::loopback().size()) == 0);
    return socket;
}

Coro<> cancel_midway(download::Batch& batch) {
    const auto body = [&batch](TaskGroup& group) -> Coro<> {
        group.spawn(download::download_all(batch));
        while (!has_good_and_part(batch.settings().folder, getpid())) co_await sleep(1ms);
        group.cancel();
    };
    co_await task_group(body);
}

Command under_shell(const std::string& setup, Command command) {
    command.arguments.insert(command.arguments.begin(), {"sh", "-c", setup + R"( "$@")", "sh"});
    return command;
}

}  // namespace

TEST_CASE("blocking and event-loop take a wait for each download, and the others one for all") {
    const Downloader downloader{GENERATE(from_range(download_stages()))};
    const bool overlaps = downloader.stage != "blocking" && downloader.stage != "event-loop";
    const DemoServer server({.delay = overlaps ? 1h : 10ms, .release_at = 8});
    CHECK(downloader.run(texts_of(server.urls(8))).status == 0);
    CAPTURE(downloader.stage);
    CHECK(server.most_waiting() == (overlaps ? 8 : 1));
    CHECK(downloader.saved().size() == 8);
}

TEST_CASE("--jobs bounds the downloads at a time, and each keeps its connection") {
    const Downloader downloader{GENERATE(from_range(download_stages()))};
    const DemoServer server({.delay = 2ms});
    auto arguments = texts_of(server.urls(20));
    arguments.insert(arguments.end(), {"--jobs", "3"});
    CHECK(downloader.run(arguments).status == 0);
    CHECK(server.most_waiting() <= 3);
    CHECK(server.connections() <= 3);
    CHECK(server.requests() == 20);
}

TEST_CASE("with no URL it downloads from the slow server, and leaves nothing behind") {
    const ScratchFolder folder;
    const auto run = run_process(
        {{built_program("weft-download")}, {"TMPDIR=" + folder.path().string()}, folder.path()});
    CHECK(run.status == 0);
    CHECK_THAT(run.out, has_text("8 files, 512.0 KiB in "));
    CHECK(std::filesystem::is_empty(folder.path()));
}

TEST_CASE("a bad line is reported with its number, and the rest of the list is downloaded") {
    const ScriptedServer server(stall_or_answer);
    const Downloader downloader{"work-stealing"};
    write_file(downloader.folder / "list", fmt::format("\uFEFF# mine\r\n{}\r\n\r\noops\r\n {} ",
                                                       server.url("/a"), server.url("/b")));
    const bool piped = GENERATE(false, true);
    const auto command = downloader.command({"--input", piped ? "-" : "list", server.url("/c")});
    const auto run = run_process(under_shell("cat list |", command));
    CHECK(run.status == 1);
    CHECK(run.err == fmt::format("failed {}:4: a URL must start with http:// or https://\n",
                                 piped ? "standard input" : "list"));
    CHECK(downloader.saved() == Files{{"a", "whole"}, {"b", "whole"}, {"c", "whole"}});
}

TEST_CASE("a wrong call names its mistake, and makes no folder") {
    const auto [arguments, cause] = GENERATE(values<std::pair<Words, std::string>>({
        {{"--jobs", "0"}, "--jobs"},
        {{"--timeout", "-1"}, "--timeout"},
        {{"--input", "absent"}, "cannot read absent: No such file"},
        {{"--input", ""}, "--input"},
        {{"--cacert", "absent"}, "cannot read PEM certificates from absent: No such file"},
    }));
    const Downloader downloader;
    const auto run = downloader.run(arguments);
    CHECK(run.status == 2);
    CHECK_THAT(run.err, has_text(cause));
    CHECK(std::filesystem::is_empty(downloader.folder.path()));
}

TEST_CASE("Ctrl-C keeps the whole files, and leaves no partial one") {
    const ScriptedServer server(stall_or_answer);
    const Downloader downloader{GENERATE(from_range(download_stages()))};
    const int signal = GENERATE(SIGINT, SIGTERM);
    Process process(downloader.command({server.url("/good"), server.url("/stalled")}));
    REQUIRE(eventually([&] { return has_good_and_part(downloader.folder / "out", process.id()); }));
    process.signal(signal);
    const auto run = process.wait(60s);
    CHECK(run.status == 128 + signal);
    CHECK_THAT(run.out, has_text("unfinished"));
    CHECK(downloader.saved() == Files{{"good", "whole"}});
}

TEST_CASE("kill -9 leaves no partial file, where a file can be nameless") {
    const ScriptedServer server(stall_or_answer);
    const Downloader downloader;
    const Fd nameless(::open(downloader.folder.path().c_str(), O_WRONLY | O_TMPFILE, 0600));
    if (!needs(nameless.is_open(), "O_TMPFILE in the temporary folder")) return;
    Process process(downloader.command({server.url("/good"), server.url("/stalled")}));
    REQUIRE(eventually([&] { return has_good_and_part(downloader.folder / "out", process.id()); }));
    process.signal(SIGKILL);
    process.wait(60s);
    CHECK(downloader.saved() == Files{{"good", "whole"}});
}

TEST_CASE("downloads are saved while a piped list waits for its next line") {
    const ScriptedServer server(stall_or_answer);
    const Downloader downloader{"work-stealing"};
    const auto command = downloader.command({"--input", "-", "--jobs", "8", server.url("/a")});
    const auto run = run_process(under_shell(
        "for i in $(seq 3000); do test -e out/a && echo saved >&2 && break; sleep 0.02; done |",
        command));
    CHECK(run.status == 0);
    CHECK(run.err == "saved\n");
}

TEST_CASE("a full disk fails the file that does not fit, and leaves no part of it") {
    const ScriptedServer server(stall_or_answer);
    const Downloader downloader{GENERATE(from_range(download_stages()))};
    const auto command = downloader.command({server.url("/stalled"), server.url("/good")});
    const auto run = run_process(under_shell("ulimit -f 100 && exec", command));
    CHECK(run.status == 1);
    CHECK_THAT(run.err, has_text("/stalled: cannot write the file: File too large"));
    CHECK(downloader.saved() == Files{{"good", "whole"}});
}

TEST_CASE("a refused connection names the address") {
    const Fd bound = refusing_socket();
    const auto address = Address::of(bound.get()).to_string();
    const Downloader downloader{GENERATE(from_range(download_stages()))};
    const auto run = downloader.run({"http://" + address});
    CHECK(run.status == 1);
    CHECK_THAT(run.err, has_text(address + ": Connection refused"));
}

TEST_CASE("an IPv6 address can be downloaded from") {
    std::optional<ScriptedServer> server;
    try {
        server.emplace(stall_or_answer, Address::parse("::1", 0).value());
    } catch (const std::system_error&) {
        if (!needs(false, "IPv6 on loopback")) return;
    }
    for (const auto& stage : download_stages()) {
        const Downloader downloader{stage};
        downloader.run({server->url("/a")});
        CHECK(downloader.saved() == Files{{"a", "whole"}});
    }
}

TEST_CASE("each address of a host is tried, and the first error is the one told") {
    const Fd first = refusing_socket();
    const Fd second = refusing_socket();
    const BlockingListener listener(Address::loopback());
    std::vector addresses{Address::of(first.get()), Address::of(second.get())};
    const bool blocking = GENERATE(true, false);
    const auto connect = [&] {
        if (blocking) return void(download::block_to_connect(addresses, 60s));
        const auto runtime = make_runtime("reactor");
        const auto attempt = [&]() -> Coro<> { co_await download::connect(addresses, 60s); };
        run(*runtime, attempt());
    };
    CHECK_THROWS_WITH(connect(), has_text(addresses[0].to_string()));
    addresses.push_back(listener.address());
    CHECK_NOTHROW(connect());
}

TEST_CASE("cancelling download_all leaves no part file") {
    const ScriptedServer server(stall_or_answer);
    for (const auto& stage : download_stages()) {
        // On event-loop, the stalled read would hold up the task that cancels it.
        if (!is_coroutine_stage(stage) || stage == "event-loop") continue;
        const ScratchFolder folder;
        download::Batch batch({.folder = folder.path(), .jobs = 1},
                              download::UrlList({server.url("/good"), server.url("/stalled")}),
                              [](const download::Result&) {});
        run(*make_runtime(stage), cancel_midway(batch));
        CAPTURE(stage);
        CHECK(files_in(folder.path()) == Files{{"good", "whole"}});
    }
}
