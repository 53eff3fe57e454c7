// The downloader against scripted servers, good and bad.
#include <fmt/format.h>

#include <list>

#include "harness.hpp"

using namespace weft;
using namespace weft::test;
using Answer = ScriptedServer::Answer;
using Answers = std::map<std::string, Answer>;
using Request = ScriptedServer::Request;
using enum ScriptedServer::Then;

namespace {

const char* const chunked = "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n";

Answer echo_target(const Request& request) {
    return {reply(request.target)};
}

// The line of `text` that contains `part`.
std::string line_with(const std::string& text, const std::string& part) {
    const auto start = text.find(part);
    return start == std::string::npos ? "" : text.substr(start, text.find('\n', start) - start);
}

}  // namespace

TEST_CASE("every stage takes each way of sending a body") {
    const Answers answers{
        {"/length", {reply("body")}},
        {"/chunked", {chunked + std::string("1;a=b\r\nb\r\n3\r\nody\r\n0\r\nSum: 1\r\n\r\n")}},
        {"/closed", {"HTTP/1.0 200 OK\r\n\r\nbody", hang_up}},
        {"/interim", {"HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 103 Hints\r\n\r\n" + reply("body")}},
        {"/long-head", {reply("body", "200 OK", "A: " + std::string(65'000, 'a') + "\r\n")}},
        {"/with-extra", {reply("body") + reply("for nobody")}},
    };
    const ScriptedServer server(answers);
    const Downloader downloader{GENERATE(from_range(download_stages()))};
    Words urls;
    Files expected;
    for (const auto& answer : answers) {
        urls.push_back(server.url(answer.first));
        expected[answer.first.substr(1)] = "body";
    }
    CHECK(downloader.run(urls).status == 0);
    CHECK(downloader.saved() == expected);
}

TEST_CASE("a bad response gives its cause, leaves no file, and does not stop the others") {
    struct Case {
        std::string target;
        Answer answer;
        std::string cause;
    };
    const std::string most = reply(std::string(600'000, 'x')).substr(0, 500'000);
    const std::vector<Case> cases{
        {"/short", {most, hang_up}, "cut short"},
        {"/short-chunk", {chunked + std::string("1\r\na\r\n"), hang_up}, "cut short"},
        {"/bad-chunk", {chunked + std::string("zz\r\n")}, "bad chunk"},
        {"/reset", {most, reset}, "reset by peer"},
        {"/nothing", {"", hang_up}, "without answering"},
        {"/not-http", {"SSH-2.0-OpenSSH\r\n"}, "not valid HTTP"},
        {"/endless", {"HTTP/1.1 200 OK\r\nA: " + std::string(70'000, 'a')}, "longer than 64 KiB"},
        {"/lengths", {reply("ab", "200 OK", "Content-Length: 1\r\n")}, "Content-Length"},
        {"/gzip", {"HTTP/1.1 200 OK\r\nTransfer-Encoding: gzip\r\n\r\nab", hang_up}, "Encoding"},
        {"/part", {reply("ab", "206 Partial Content")}, "206 Partial Content"},
        {"/missing", {reply("no", "404 Not Found")}, "404 Not Found"},
        {"/slow-error", {"HTTP/1.1 500 Oops\r\nContent-Length: 9\r\n\r\n"}, "500"},
        {"/loop", {redirect("loop")}, "more than 20 redirects"},
        {"/to-file", {redirect("file:///nowhere")}, "only http and https"},
        {"/to-nowhere", {reply("", "302 Found")}, "without saying where"},
    };
    Answers answers{{"/good", {reply("good")}}};
    for (const Case& bad : cases) answers[bad.target] = bad.answer;
    const ScriptedServer server(answers);
    Words urls;
    urls.reserve(cases.size() + 1);
    for (const Case& bad : cases) urls.push_back(server.url(bad.target));
    urls.push_back(server.url("/good"));

    const Downloader downloader{GENERATE(from_range(download_stages()))};
    CAPTURE(downloader.stage);
    const auto run = downloader.run(urls);
    CHECK(run.status == 1);
    for (const Case& bad : cases)
        CHECK_THAT(line_with(run.err, bad.target + ": "), has_text(bad.cause));
    CHECK_THAT(run.out, has_text(fmt::format("; {} failed\n", cases.size())));
    CHECK(downloader.saved() == Files{{"good", "good"}});
}

TEST_CASE("a silent server is given up on, before its answer or in the middle of it") {
    const ScriptedServer server(Answers{{"/before", {""}}, {"/middle", {chunked}}});
    const Downloader downloader{GENERATE(from_range(download_stages()))};
    const auto run =
        downloader.run({"--timeout", "0.05", server.url("/before"), server.url("/middle")});
    CHECK(run.status == 1);
    CHECK_THAT(run.err, has_text("/before: timed out: the server was silent for 0.05 s"));
    CHECK_THAT(run.err, has_text("/middle: timed out"));
    CHECK(downloader.saved().empty());
}

TEST_CASE("twenty redirects are followed, and the name comes from the first URL") {
    const ScriptedServer server([](const Request& request) -> Answer {
        const int left = std::stoi(request.target.substr(request.target.rfind('/') + 1));
        if (left == 0) return {reply(request.target)};
        const std::array statuses{"301 A", "302 B", "303 C", "307 D", "308 E"};
        return {redirect(fmt::format("../a b/{}#part", left - 1), statuses.at(left % 5))};
    });
    const Downloader downloader;
    const auto run = downloader.run({server.url("/x/y/20"), server.url("/x/y/21")});
    CHECK_THAT(run.err, has_text("/21: more than 20 redirects (redirected to http://"));
    CHECK(downloader.saved() == Files{{"20", "/x/a%20b/0"}});
    CHECK(server.connections() == 1);
}

TEST_CASE("a client keeps a connection to each of a few servers") {
    const auto [count, connections] = GENERATE(std::pair{4, 4}, std::pair{5, 15});
    std::list<ScriptedServer> servers;
    for (int i = 0; i < count; ++i) servers.emplace_back(echo_target);
    Words arguments{"--jobs", "1"};
    for (int round = 0; round < 3; ++round) {
        for (const auto& server : servers) arguments.push_back(server.url("/a"));
    }
    CHECK(Downloader{"work-stealing"}.run(arguments).status == 0);
    int made = 0;
    for (const auto& server : servers) made += server.connections();
    CHECK(made == connections);
}

TEST_CASE("a request is sent again if the server had closed an idle connection") {
    const Answer second = GENERATE(Answer{"", hang_up}, Answer{"", reset},
                                   Answer{reply("", "408 Request Timeout"), hang_up});
    const ScriptedServer server([&](const Request& request) {
        return request.earlier == 0 ? echo_target(request) : second;
    });
    const Downloader downloader{GENERATE(from_range(download_stages()))};
    CHECK(downloader.run({"--jobs", "1", server.url("/a"), server.url("/b")}).status == 0);
    CHECK(downloader.saved() == Files{{"a", "/a"}, {"b", "/b"}});
    CHECK(server.requests() == 3);
}

TEST_CASE("a request is sent again only once, and never after part of an answer") {
    const auto [bytes, requests] =
        GENERATE(std::pair{"", 3}, std::pair{"\r\n", 3}, std::pair{"HTTP/1.1 2", 2});
    const ScriptedServer server(Answers{{"/a", {reply("a")}}, {"/b", {bytes, hang_up}}});
    CHECK(Downloader{}.run({server.url("/a"), server.url("/b")}).status == 1);
    CHECK(server.requests() == requests);
}

TEST_CASE("bytes after a response are not taken for the next one") {
    const ScriptedServer server(
        Answers{{"/a", {reply("a") + reply("forged")}}, {"/b", {reply("b")}}});
    const Downloader downloader;
    downloader.run({server.url("/a"), server.url("/b")});
    CHECK(downloader.saved() == Files{{"a", "a"}, {"b", "b"}});
    CHECK(server.connections() == 2);
}

TEST_CASE("a hostile name reaches neither another folder nor the terminal") {
    const ScriptedServer server([](const Request&) { return Answer{reply("x")}; });
    const Downloader downloader{GENERATE(from_range(download_stages()))};
    const auto run =
        downloader.run({server.url("/..%2Fescape"), server.url("/../../up"), server.url("/%2e%2e"),
                        server.url("/a%1B%5B2J%0A%00b"), server.url("/raw\x1b[2J")});
    CHECK(files_in(downloader.folder.path()) ==
          Files{{"out/_._escape", "x"}, {"out/up", "x"}, {"out/_.", "x"}, {"out/a_[2J__b", "x"}});
    CHECK_THAT(run.err, has_text("/raw�[2J: the URL holds"));
    CHECK_THAT(run.out + run.err, !has_text("\x1b"));
}

TEST_CASE("names that collide are numbered in the order of the list") {
    const ScriptedServer server(echo_target);
    const Downloader downloader{GENERATE(from_range(download_stages()))};
    std::filesystem::create_directory(downloader.folder / "out");
    write_file(downloader.folder / "out/a.txt", "mine");
    const bool force = GENERATE(false, true);
    Words arguments = force ? Words{"--force"} : Words{};
    Files expected{{"a.txt", "mine"}};
    for (int i = force ? 0 : 1; i < 20; ++i) {
        const auto target = fmt::format("/{}/a.txt", i);
        arguments.push_back(server.url(target));
        expected[i == 0 ? "a.txt" : fmt::format("a-{}.txt", i)] = target;
    }
    CHECK(downloader.run(arguments).status == 0);
    CHECK(downloader.saved() == expected);
}

TEST_CASE("a download that fails under --force leaves the old file alone") {
    const ScriptedServer server(Answers{{"/a", {reply("new text").substr(0, 42), hang_up}}});
    const Downloader downloader;
    std::filesystem::create_directory(downloader.folder / "out");
    write_file(downloader.folder / "out/a", "old");
    CHECK(downloader.run({"--force", server.url("/a")}).status == 1);
    CHECK(downloader.saved() == Files{{"a", "old"}});
}
