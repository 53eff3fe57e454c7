// The real downloader and the real server on the simulator.

#include <sys/resource.h>

#include <csignal>

#include <support/catch.hpp>
#include <support/files.hpp>
#include <weft/download/drivers.hpp>
#include <weft/http.hpp>
#include <weft/server.hpp>
#include <weft/sleep.hpp>
#include <weft/task_group.hpp>
#include <weft/when_all.hpp>

#include "simulation.hpp"

using namespace std::chrono_literals;
using namespace weft;
using namespace weft::test;
namespace fs = std::filesystem;

namespace {

// The messages that come in on a socket.
template <class Parser>
struct Inbox {
    // False at the end of the stream.
    Coro<bool> next(const Socket& socket) {
        body.clear();
        while (true) {
            const http::Event event = parser.next(unparsed);
            if (event == http::Event::body) body += parser.body();
            if (event == http::Event::end) co_return true;
            if (event != http::Event::need_more) continue;
            const std::size_t count = co_await socket.read(buffer);
            if (count == 0) co_return false;
            unparsed = {buffer.data(), count};
        }
    }

    Parser parser;
    std::string body;
    std::array<char, 512> buffer{};
    std::string_view unparsed;
};

// Cancels the task, and waits until it has unwound.
Coro<> stop(Task<> task) {
    task.cancel();
    try {
        co_await task;
    } catch (const Cancelled&) {
    }
}

std::string content_of(const std::string& name) {
    std::string content;
    while (content.size() < 400) content += name + std::to_string(content.size());
    return content;
}

// A name says how its response is framed.
std::string response_to(const std::string& name) {
    const std::string body = content_of(name);
    if (name == "missing") return "HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\n\r\n";
    if (name == "moved")
        return "HTTP/1.1 302 Found\r\nLocation: /sized\r\nContent-Length: 0\r\n\r\n";
    if (name == "unframed") return "HTTP/1.1 200 OK\r\nConnection: close\r\n\r\n" + body;
    if (name == "chunked") {
        return fmt::format(
            "HTTP/1.1 200 OK\r\nTransfer-Encoding: "
            "chunked\r\n\r\n1\r\n{}\r\n{:x}\r\n{}\r\n0\r\n\r\n",
            body[0], body.size() - 1, body.substr(1));
    }
    return fmt::format("HTTP/1.1 200 OK\r\nContent-Length: {}\r\n\r\n{}", body.size(),
                       name == "cut" ? body.substr(1) : body);
}

Coro<> answer_requests(World& world, Socket socket) {
    Inbox<http::RequestParser> requests;
    try {
        while (true) {
            const bool asked = co_await requests.next(socket);
            if (!asked) break;
            const std::string name(requests.parser.head().path().substr(1));
            const std::string response = response_to(name);
            co_await socket.write_all(response);
            if (name == "unframed" || name == "cut" || world.dice.one_in(4)) break;
        }
    } catch (const std::system_error&) {  // the downloader will notice
    }
}

Coro<> web_site(World& world, TcpListener listener) {
    const auto accept_all = [&](TaskGroup& group) -> Coro<> {
        while (true) {
            Socket socket = co_await listener.accept();
            group.spawn(answer_requests(world, std::move(socket)));
        }
    };
    co_await task_group(accept_all);
}

// Each file in the folder must be a download that was reported as saved, and whole. It removes
// them.
void check_downloads(World& world, const fs::path& folder,
                     const std::vector<download::Result>& results) {
    for (const download::Result& result : results) {
        const std::string name = result.source.substr(result.source.rfind('/') + 1);
        const bool hopeless = name == "missing" || name == "cut";
        if (!result.error.empty()) {
            world.expect(hopeless || !world.dice.calm(), result.source + ": " + result.error);
            continue;
        }
        const std::string expected = content_of(name == "moved" ? "sized" : name);
        world.expect(!hopeless && read_file(folder / result.name) == expected,
                     result.source + " was saved, but is not whole");
        fs::remove(folder / result.name);
    }
    world.expect(fs::is_empty(folder), "a file was left that was not reported as saved");
}

// On some seeds, real files cannot grow past a size: a write is cut short there, and the next
// fails.
class SmallDisk {
public:
    explicit SmallDisk(Dice& dice) {
        getrlimit(RLIMIT_FSIZE, &before_);
        if (dice.calm() || !dice.one_in(8)) return;
        std::signal(SIGXFSZ, SIG_IGN);
        const rlimit small{dice.below(500), before_.rlim_max};
        setrlimit(RLIMIT_FSIZE, &small);
    }
    SmallDisk(const SmallDisk&) = delete;
    ~SmallDisk() { setrlimit(RLIMIT_FSIZE, &before_); }

private:
    rlimit before_{};
};

// Its sockets are simulated. Its files are real, and it writes them on the loop.
Coro<> downloads(World& world, fs::path folder) {
    const std::array names{"sized", "chunked", "unframed", "moved", "missing", "cut"};
    const Task<> site = spawn(web_site(world, TcpListener(Address::loopback(8080))));
    std::vector<std::string> urls(3);
    for (std::string& url : urls) {
        url = std::string("http://127.0.0.1:8080/") + names[world.dice.below(names.size())];
    }
    std::vector<download::Result> results;
    {
        const SmallDisk disk(world.dice);
        download::Batch batch({.folder = folder, .jobs = static_cast<int>(1 + world.dice.below(3))},
                              download::UrlList(urls),
                              [&](const download::Result& result) { results.push_back(result); });
        const Task<> downloader = spawn(download_all(batch, download::Blocking::on_the_loop));
        if (world.dice.one_in(4)) {
            co_await sleep(4 * world.dice.delay());
            co_await stop(downloader);
        } else {
            co_await downloader;
            world.expect(results.size() == urls.size(), "a URL got no result");
        }
    }
    co_await stop(site);
    check_downloads(world, folder, results);
}

// The server's own disk, less the two calls that it makes straight to the kernel.
class SimulatedDisk final : public FileDisk {
public:
    SimulatedDisk(File file, std::string& content) : FileDisk(std::move(file)), content_(content) {}

    std::int64_t size() override { return std::ssize(content_); }
    Coro<> truncate(std::int64_t size) override {
        co_await yield();
        content_.resize(size);
    }

private:
    std::string& content_;
};

const std::string records_path = "records";

using Answers = std::map<std::string, std::string>;  // by record; empty if none came

// Sends two records: one after the other's answer, or both at once.
Coro<> post_records(World& world, int client, Answers& answers) {
    const std::array records{fmt::format("<first of {}>\n", client),
                             fmt::format("<second of {}>\n", client)};
    const std::size_t at_once = 1 + world.dice.below(2);
    Inbox<http::ResponseParser> replies;
    try {
        const Socket socket = co_await Socket::connect(Address::loopback(8080), 10min);
        for (std::size_t i = 0; i < records.size(); ++i) {
            std::string requests;
            for (std::size_t next = i; i % at_once == 0 && next < i + at_once; ++next) {
                const std::string& record = records[next];
                answers[record] = "";
                requests +=
                    fmt::format("POST /info HTTP/1.1\r\nHost: a\r\nContent-Length: {}\r\n\r\n{}",
                                record.size() - 1, record.substr(0, record.size() - 1));
            }
            co_await socket.write_all(requests);
            const bool answered = co_await replies.next(socket);
            if (!answered) break;
            answers[records[i]] = replies.body;
            const bool durable =
                world.kernel.file(records_path).durable.find(records[i]) != std::string::npos;
            world.expect(durable || replies.body != "success", "success came before the sync");
        }
    } catch (const std::system_error&) {  // the records that got no answer show it
    }
}

void check_records(World& world, std::string file, const Answers& answers) {
    for (const auto& [record, answer] : answers) {
        const std::size_t at = file.find(record);
        if (at != std::string::npos) file.erase(at, record.size());
        world.expect(answer != "success" || at != std::string::npos,
                     "a success is not in the file");
        world.expect(answer != "fail" || at == std::string::npos, "a failure is in the file");
    }
    world.expect(file.empty(), "the file has a torn or repeated record: " + file);
}

Coro<> posts(World& world) {
    File file = co_await File::open(records_path, O_WRONLY | O_CREAT | O_APPEND);
    std::string& content = world.kernel.file(records_path).content;
    SimulatedDisk disk(std::move(file), content);
    RecordFile records(disk);
    const Task<> server = spawn(serve(TcpListener(Address::loopback(8080)), records));

    Answers answers;
    const auto clients =
        spawn(when_all(post_records(world, 0, answers), post_records(world, 1, answers),
                       post_records(world, 2, answers)));
    const bool stops_early = world.dice.one_in(3);
    if (stops_early) {
        co_await sleep(4 * world.dice.delay());
        server.cancel();
    }
    co_await clients;
    co_await stop(server);

    check_records(world, content, answers);
    const auto successes =
        std::ranges::count_if(answers, [](const auto& each) { return each.second == "success"; });
    world.expect(successes == 6 || stops_early || !world.dice.calm(), "a post did not succeed");
}

}  // namespace

TEST_CASE("the downloader saves a file whole or not at all") {
    const ScratchFolder folder;
    check_seeds([&](World& world) { return downloads(world, folder.path()); });
}

TEST_CASE("the server keeps each record that it acknowledges") {
    check_seeds(posts);
}
