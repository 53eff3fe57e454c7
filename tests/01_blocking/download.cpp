#include <set>

#include <download.hpp>
#include <ladder.hpp>
#include <support/catch.hpp>
#include <support/files.hpp>
#include <weft/demo_server.hpp>

using namespace weft;
using namespace std::chrono_literals;

TEST_CASE("a download returns the body, and only the bytes that were read", "[01.5]") {
    const DemoServer server({.delay = 0ms, .size = 100});
    CHECK(download(server.url()) == server.body());
}

TEST_CASE("a file that takes many reads arrives whole", "[01.5]") {
    const DemoServer server({.delay = 0ms, .size = 1'000'003});
    const std::string body = download(server.url());
    CHECK(body.size() == server.body().size());
    const bool same_bytes = body == server.body();
    CHECK(same_bytes);
}

TEST_CASE("a response that is cut short is an error, not a shorter file", "[01.5]") {
    BlockingListener listener(Address::loopback());
    const std::jthread server([&] {
        BlockingSocket client = listener.accept();
        std::array<char, 4096> request{};
        client.read(request);
        client.write_all("HTTP/1.1 200 OK\r\nContent-Length: 100\r\n\r\nonly this");
    });
    CHECK_THROWS(download(Url::parse("http://" + listener.address().to_string())));
}

TEST_CASE("a missing file is an error that gives the status") {
    const DemoServer server({.delay = 0ms});
    CHECK_THROWS_WITH(download(server.missing_url()), test::has_text("404"));
}

TEST_CASE("blocking downloads never overlap, so their waits add up") {
    const DemoServer server({.delay = 10ms});
    const auto start = std::chrono::steady_clock::now();
    for (const Url& url : server.urls(4)) download(url);
    CHECK(std::chrono::steady_clock::now() - start >= 40ms);
    CHECK(server.requests() == 4);
    CHECK(server.most_waiting() == 1);
}

TEST_CASE("the ladder's ring passes through every link before it repeats") {
    const std::vector<ladder::Link> links = ladder::random_ring(64 * sizeof(ladder::Link));
    std::set<const ladder::Link*> seen;
    const ladder::Link* at = links.data();
    while (seen.insert(at).second) at = at->next;
    CHECK(seen.size() == 64);
}

TEST_CASE("the ladder leaves no file behind, and invents no figure for a drive it cannot use") {
    const test::ScratchFolder folder;
    CHECK(ladder::read_from_drive(folder.path()).value_or(1) > 0);
    CHECK(std::filesystem::is_empty(folder.path()));
    CHECK_FALSE(ladder::read_from_drive(folder / "missing"));
    CHECK(ladder::loopback_round_trip() > 0);
}
