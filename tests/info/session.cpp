#include <fmt/format.h>

#include <ctime>
#include <numeric>

#include <support/catch.hpp>
#include <support/files.hpp>
#include <weft/info/open_records.hpp>
#include <weft/info/session.hpp>

using namespace weft;
using info::Phase;
using test::has_text;

namespace {

// Plays the server's part.
struct Conversation {
    void send(std::string_view bytes, std::size_t piece = std::string::npos) {
        while (!bytes.empty()) {
            const std::span<char> buffer = session.buffer();
            const std::size_t count = bytes.copy(buffer.data(), std::min(piece, buffer.size()));
            bytes.remove_prefix(count);
            session.receive(count);
            answer();
        }
    }
    void answer() {
        if (session.record_count() > 0) commits.emplace_back(session.records());
        replies += session.take_replies(disk_works);
    }
    [[nodiscard]] std::vector<int> statuses() const {
        std::vector<int> all;
        for (auto at = replies.find("HTTP/1.1 "); at != std::string::npos;
             at = replies.find("HTTP/1.1 ", at + 1)) {
            if (const int status = std::atoi(&replies[at + 9])) all.push_back(status);
        }
        return all;
    }

    info::Session session;
    bool disk_works = true;
    std::vector<std::string> commits;
    std::string replies;
};

std::string post(const std::string& body) {
    return fmt::format("POST /info HTTP/1.1\r\nHost: x\r\nContent-Length: {}\r\n\r\n{}",
                       body.size(), body);
}

const std::string health = "GET /health HTTP/1.1\r\nHost: x\r\n\r\n";
const std::string post_head = "POST /info HTTP/1.1\r\nHost: x\r\n";
const std::string chunked_head = post_head + "Transfer-Encoding: chunked\r\n\r\n";
using Texts = std::vector<std::string>;

}  // namespace

TEST_CASE("pipelined requests share a commit, and are answered in order") {
    Conversation talk;
    talk.disk_works = GENERATE(true, false);
    talk.send(post("a") + health + post("") + "GET /x HTTP/1.1\r\nHost: x\r\n\r\n" + post("b"));
    const int stored = talk.disk_works ? 200 : 500;
    CHECK(talk.commits == Texts{"a\n\nb\n"});
    CHECK(talk.statuses() == std::vector{stored, 200, stored, 404, stored});
    CHECK(talk.replies.ends_with(talk.disk_works ? "7\r\n\r\nsuccess" : "4\r\n\r\nfail"));
    CHECK(talk.session.phase() == Phase::idle);
}

TEST_CASE("it makes no difference where the reads fall") {
    const std::string bytes =
        post("one") + chunked_head + "1\r\nt\r\n2\r\nwo\r\n0\r\n\r\n" + health;
    for (std::size_t piece = 1; piece <= bytes.size(); ++piece) {
        Conversation talk;
        talk.send(bytes, piece);
        REQUIRE(std::accumulate(talk.commits.begin(), talk.commits.end(), std::string()) ==
                "one\ntwo\n");
        REQUIRE(talk.statuses() == std::vector{200, 200, 200});
    }
}

TEST_CASE("a wrong path or method is answered, stores nothing and keeps the connection") {
    Conversation talk;
    talk.send(
        "PUT /info HTTP/1.1\r\nHost: x\r\nContent-Length: 2\r\n\r\nhi"
        "POST /other HTTP/1.1\r\nHost: x\r\nContent-Length: 2\r\n\r\nhi"
        "HEAD /health?x=1 HTTP/1.1\r\nHost: x\r\n\r\n");
    CHECK(talk.statuses() == std::vector{405, 404, 200});
    CHECK_THAT(talk.replies, has_text("Allow: POST\r\n"));
    CHECK(talk.replies.ends_with("Content-Length: 2\r\n\r\n"));
    CHECK(talk.commits.empty());
    CHECK(talk.session.phase() == Phase::idle);
}

TEST_CASE("a request that is refused is the last, and those before it still count") {
    const auto [request, status] = GENERATE(table<std::string, int>({
        {"nonsense\r\n\r\n", 400},
        {post_head + "Content-Length: 1\r\nContent-Length: 2\r\n\r\nab", 400},
        {chunked_head + "2\r\nab\r\nzz\r\n", 400},
        {post_head + "Content-Length: 16777217\r\nExpect: 100-continue\r\n\r\n", 413},
        {"POST /x HTTP/1.1\r\nHost: x\r\nContent-Length: 1\r\nExpect: 100-continue\r\n\r\n", 404},
        {post_head + "X: " + std::string(70'000, 'x'), 431},
    }));
    Conversation talk;
    talk.send(post("before") + request + post("after"));
    CHECK(talk.statuses() == std::vector{200, status});
    CHECK_THAT(talk.replies, has_text("Connection: close"));
    CHECK(talk.commits == Texts{"before\n"});
    CHECK(talk.session.phase() == Phase::draining);
}

TEST_CASE("a body may have 16 MiB and no more, and asks for room once it is large") {
    const std::size_t extra = GENERATE(0, 1);
    Conversation talk;
    talk.send(chunked_head + fmt::format("{:x}\r\n", info::largest_body + extra));
    talk.send(std::string(info::small_body, 'x'));
    CHECK(talk.session.room_needed() == 0);
    talk.send("x");
    CHECK(talk.session.room_needed() == info::largest_body);
    talk.send(std::string(info::largest_body + extra - info::small_body - 1, 'x') +
              "\r\n0\r\n\r\n");
    CHECK(talk.statuses() == std::vector{extra == 0 ? 200 : 413});
    CHECK(talk.commits.size() == 1 - extra);
    CHECK(talk.session.room_needed() == 0);
}

TEST_CASE("a client that expects 100 Continue gets it, even from a server that is stopping") {
    Conversation talk;
    const std::string head = post_head + "Content-Length: 2\r\nExpect: 100-continue\r\n\r\n";
    talk.session.receive(head.copy(talk.session.buffer().data(), head.size()));
    talk.session.say_goodbye();
    talk.answer();
    CHECK(talk.replies == "HTTP/1.1 100 Continue\r\n\r\n");
    talk.send("hi");
    CHECK(talk.commits == Texts{"hi\n"});
}

TEST_CASE("a body that stops short is never stored") {
    const bool closes = GENERATE(true, false);
    Conversation talk;
    talk.send(post_head + "Content-Length: 9\r\n\r\nhalf");
    closes ? talk.session.receive(0) : talk.session.time_out();
    talk.answer();
    CHECK(talk.statuses() == std::vector{closes ? 400 : 408});
    CHECK(talk.commits.empty());
}

TEST_CASE("HTTP/1.0 keeps its connection only if it asks to") {
    Conversation talk;
    talk.send("GET /health HTTP/1.0\r\nConnection: keep-alive\r\n\r\n");
    CHECK_THAT(talk.replies, has_text("Connection: keep-alive"));
    CHECK(talk.session.phase() == Phase::idle);
    talk.send("GET /health HTTP/1.0\r\n\r\n");
    CHECK(talk.session.phase() == Phase::draining);
}

TEST_CASE("opening the file ends a torn last line, says where it is, and removes nothing") {
    const std::string whole = GENERATE("", "a\n", "a\r\n\nb\n");
    const std::string torn(GENERATE(0, 1, 65'535, 65'536, 200'000), 'x');
    const test::ScratchFolder folder;
    test::write_file(folder / "records", whole + torn);
    Texts warnings;
    info::open_records(folder / "records", [&](const auto& text) { warnings.push_back(text); });
    CHECK((test::read_file(folder / "records") == whole + torn + (torn.empty() ? "" : "\n")));
    REQUIRE(warnings.size() == (torn.empty() ? 0 : 1));
    const std::string place = fmt::format("(offset {}, length {})", whole.size(), torn.size());
    if (!torn.empty()) CHECK_THAT(warnings[0], has_text(place));
}

TEST_CASE("a file that cannot serve is refused, with the cause") {
    const test::ScratchFolder folder;
    const auto open = [](const std::filesystem::path& path) {
        info::open_records(path, [](const std::string& warning) { FAIL(warning); });
    };
    CHECK_THROWS_WITH(open(folder / "no/file"), has_text("No such file"));
    CHECK_THROWS_WITH(open(folder.path()), has_text("Is a directory"));
    CHECK_THROWS_WITH(open("/dev/null"), has_text("not a regular file"));
}

TEST_CASE("a reply carries the date") {
    const std::time_t before = std::time(nullptr);
    Conversation talk;
    talk.send(GENERATE(as<std::string>{}, health, post("a"), "nonsense\r\n\r\n"));
    const auto at = talk.replies.find("\r\nDate: ");
    REQUIRE(at != std::string::npos);
    std::tm parts{};
    REQUIRE(strptime(&talk.replies[at + 8], "%a, %d %b %Y %H:%M:%S GMT", &parts) != nullptr);
    CHECK(timegm(&parts) >= before);
    CHECK(timegm(&parts) <= std::time(nullptr));
}

TEST_CASE("the refusal of a HEAD has no body, and that of the request after one has") {
    Conversation refused;
    refused.send("HEAD /health HTTP/1.1\r\n\r\n");
    CHECK(refused.statuses() == std::vector{400});
    CHECK(refused.replies.ends_with("\r\n\r\n"));

    Conversation later;
    later.send("HEAD /health HTTP/1.1\r\nHost: x\r\n\r\nnonsense\r\n\r\n");
    CHECK(later.statuses() == std::vector{200, 400});
    CHECK_FALSE(later.replies.ends_with("\r\n\r\n"));
}
