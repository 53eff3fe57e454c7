#include <netinet/in.h>
#include <sys/socket.h>

#include <support/catch.hpp>
#include <weft/demo_server.hpp>
#include <weft/http_get.hpp>
#include <weft/posix.hpp>

using namespace std::chrono_literals;
using namespace weft;

namespace {

class Client {
public:
    explicit Client(const DemoServer& server) {
        const sockaddr_in address{AF_INET, htons(server.port()), {htonl(INADDR_LOOPBACK)}};
        REQUIRE(::connect(socket_.get(), reinterpret_cast<const sockaddr*>(&address),
                          sizeof address) == 0);
    }

    HttpGet ask(const Url& url) {
        HttpGet get(url);
        REQUIRE(::send(socket_.get(), get.request().data(), get.request().size(), 0) > 0);
        return get;
    }

    std::string answer(HttpGet get) {
        std::array<char, 16384> buffer{};
        while (!get.done()) {
            const auto size = ::recv(socket_.get(), buffer.data(), buffer.size(), 0);
            REQUIRE(size >= 0);
            get.feed({buffer.data(), static_cast<std::size_t>(size)});
        }
        return get.take_body();
    }

    // All that the server sends before it closes.
    std::string exchange(std::string_view request) {
        REQUIRE(::send(socket_.get(), request.data(), request.size(), 0) > 0);
        std::string reply;
        std::array<char, 4096> buffer{};
        while (true) {
            const auto size = ::recv(socket_.get(), buffer.data(), buffer.size(), 0);
            REQUIRE(size >= 0);
            if (size == 0) return reply;
            reply.append(buffer.data(), static_cast<std::size_t>(size));
        }
    }

private:
    posix::Fd socket_{::socket(AF_INET, SOCK_STREAM, 0)};
};

}  // namespace

TEST_CASE("the demo server answers one request after another, each after its delay") {
    const DemoServer server({.delay = 20ms, .size = 6'000'000});
    Client client(server);
    const auto start = std::chrono::steady_clock::now();
    for (const Url& url : server.urls(2)) CHECK((client.answer(client.ask(url)) == server.body()));
    CHECK(std::chrono::steady_clock::now() - start >= 40ms);
    CHECK(server.body().size() == 6'000'000);
    CHECK(server.requests() == 2);
    CHECK(server.connections() == 1);
    CHECK(server.most_waiting() == 1);
    CHECK_THROWS_WITH(client.answer(client.ask(server.missing_url())), test::has_text("404"));
}

TEST_CASE("the demo server holds many requests, and releases them together") {
    const auto count = std::min<std::size_t>(2000, posix::raise_file_limit() / 3);
    const DemoServer server({.delay = 1h, .release_at = count});
    std::vector<Client> clients;
    std::vector<HttpGet> gets;
    for (const Url& url : server.urls(count)) gets.push_back(clients.emplace_back(server).ask(url));
    for (std::size_t i = 0; i < count; ++i) {
        CHECK(clients[i].answer(std::move(gets[i])) == server.body());
    }
    CHECK(server.most_waiting() == count);
    CHECK(server.waiting() == 0);
}

TEST_CASE("a URL of the demo server may have a delay of its own") {
    const DemoServer server({.delay = 1h});
    Client client(server);
    CHECK(client.answer(client.ask(server.url(1, 1ms))) == server.body());
}

TEST_CASE("the demo server dates its answers, and sends no body for a HEAD") {
    const DemoServer server({.delay = 1ms, .size = 100});
    const std::string reply =
        Client(server).exchange("HEAD /a HTTP/1.1\r\nHost: x\r\nConnection: close\r\n\r\n");
    CHECK_THAT(reply, test::has_text("\r\nDate: "));
    CHECK(reply.ends_with("Content-Length: 100\r\n\r\n"));
}
