// The chat server, from the outside.

#include <chat.hpp>
#include <support/io.hpp>

using namespace weft;
using namespace weft::test;

namespace {

Coro<> expect(const Socket& client, std::string text) {
    const std::string heard = co_await read_text(client, text.size());
    REQUIRE(heard == text);
}

Coro<Socket> join(Address address, std::string name) {
    Socket client = co_await connect_to(address);
    co_await client.write_all(name + "\n");
    co_await expect(client, "welcome " + name + "\n");
    co_return client;
}

// Runs `talk(address, ann, bob)`, with those two in the room.
template <class Talk>
void in_a_room(Talk talk) {
    run_io([&]() -> Coro<> {
        TcpListener listener(Address::loopback());
        const int modest = 65'536;  // its sockets inherit this, so a test can fill one
        setsockopt(listener.fd(), SOL_SOCKET, SO_SNDBUF, &modest, sizeof modest);
        const Address address = listener.address();
        const Task<> server = spawn(chat_server(std::move(listener)));
        Socket ann = co_await join(address, "ann");
        Socket bob = co_await join(address, "bob");
        co_await talk(address, ann, bob);
    });
}

// Whether the server hangs up, once all that it has sent has been read.
Coro<bool> is_shown_out(const Socket& client) {
    const std::string rest = co_await read_text(client, 4'000'000);
    co_return rest.ends_with("(end)") || rest.ends_with("reset by peer)");
}

}  // namespace

TEST_CASE("a line goes to everyone but its speaker", "[10.8]") {
    in_a_room([](Address address, Socket& ann, Socket& bob) -> Coro<> {
        const Socket cy = co_await join(address, "cy");
        co_await ann.write_all("hello\n");
        co_await expect(bob, "ann: hello\n");
        co_await expect(cy, "ann: hello\n");
        co_await bob.write_all("hi\n");
        co_await expect(ann, "bob: hi\n");
    });
}

TEST_CASE("one read may hold several lines, or part of one", "[10.8]") {
    in_a_room([](Address, Socket& ann, Socket& bob) -> Coro<> {
        co_await ann.write_all("one\ntwo\nthr");
        co_await expect(bob, "ann: one\nann: two\n");
        co_await ann.write_all("ee\n");
        co_await expect(bob, "ann: three\n");
    });
}

TEST_CASE("a burst of lines does not throw out a guest who is reading", "[10.8]") {
    in_a_room([](Address, Socket& ann, Socket& bob) -> Coro<> {
        std::string burst;
        std::string heard;
        for (int i = 0; i < 500; ++i) {
            burst += "x\n";
            heard += "ann: x\n";
        }
        co_await ann.write_all(burst);
        const std::string text = co_await read_text(bob, heard.size());
        CHECK(text.size() == heard.size());
    });
}

TEST_CASE("guests who leave, politely or not, do not disturb the rest", "[10.8]") {
    in_a_room([](Address address, Socket& ann, Socket& bob) -> Coro<> {
        Socket rude = co_await join(address, "rude");
        const Socket polite = co_await join(address, "polite");
        reset(rude);
        polite.finish_sending();
        const bool closed = co_await is_shown_out(polite);
        CHECK(closed);
        for (int i = 0; i < 3; ++i) {
            co_await ann.write_all("still here\n");
            co_await expect(bob, "ann: still here\n");
        }
    });
}

TEST_CASE("a guest whose line never ends is shown out", "[10.8]") {
    in_a_room([](Address, Socket& ann, Socket&) -> Coro<> {
        const std::string endless(20'000, 'x');
        co_await ann.write_all(endless);
        const bool closed = co_await is_shown_out(ann);
        CHECK(closed);
    });
}

TEST_CASE("a guest who never reads holds nobody up, and is shown out", "[10.8]") {
    in_a_room([](Address address, Socket& ann, Socket& bob) -> Coro<> {
        const Socket deaf = co_await join(address, "deaf");
        const std::string line = std::string(3000, 'x') + "\n";
        for (int i = 0; i < 400; ++i) {
            co_await ann.write_all(line);
            const std::string heard = co_await read_text(bob, line.size() + 5);
            const bool bob_still_hears = heard == "ann: " + line;
            REQUIRE(bob_still_hears);
        }
        const bool closed = co_await is_shown_out(deaf);
        CHECK(closed);
    });
}
