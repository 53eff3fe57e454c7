// The server and its clients share one loop here, so that a test can say what happens when.
#include <support/catch.hpp>
#include <weft/reactor_driver.hpp>
#include <weft/run.hpp>
#include <weft/server.hpp>
#include <weft/toy_disk.hpp>

using namespace weft;
using namespace std::chrono_literals;
using test::has_text;

namespace {

std::string post(const std::string& body, std::size_t missing = 0) {
    return fmt::format("POST /info HTTP/1.1\r\nHost: x\r\nContent-Length: {}\r\n\r\n{}",
                       body.size() + missing, body);
}

constexpr std::string_view health = "GET /health HTTP/1.1\r\nHost: x\r\n\r\n";

// What one read gives, or what became of the connection.
Coro<std::string> reply_on(const Socket& socket) {
    std::array<char, 1024> buffer{};
    try {
        const std::size_t count = co_await socket.read(buffer);
        if (count > 0) co_return std::string(buffer.data(), count);
    } catch (const std::system_error& error) {
        if (error.code() == std::errc::timed_out) co_return "(no reply, and still open)";
    }
    co_return "(closed with no reply)";
}

// Lets the server act on all that it has been sent, and its replies arrive. It depends on no clock:
// loopback delivers in order, so once a new connection is made, all that was sent before is there;
// and the loop looks at its sockets every few jobs.
Coro<> settle() {
    const TcpListener marker(Address::loopback());
    for (int round = 0; round < 3; ++round) {
        for (int turn = 0; turn < 8 * Loop::jobs_per_turn; ++turn) co_await yield();
        co_await Socket::connect(marker.address());
    }
}

// Its syncs can be held up for as long as a test likes.
struct GatedDisk : ToyDisk {
    Coro<> sync() override {
        const Permit pass = co_await gate.lock();
        durable = content;
        ++syncs;
    }
    Mutex gate;
};

struct Stage {
    template <class Script>
    void play(Script script) {
        EventLoop runtime(std::make_unique<RealClock>(), std::make_unique<ReactorDriver>());
        run(runtime, around(script));
    }

    template <class Script>
    Coro<> around(Script& script) {
        TcpListener listener(Address::loopback());
        address = listener.address();
        server = spawn(serve(std::move(listener), file));
        co_await script();
    }

    Coro<Socket> client(std::string request) const {
        Socket socket = co_await Socket::connect(address, 60s);
        co_await socket.write_all(request);
        co_await settle();
        co_return socket;
    }

    GatedDisk disk;
    RecordFile file{disk};
    Address address;
    Task<> server;
};

// What the server has sent by now.
Coro<std::string> seen_by(Socket& socket) {
    co_await settle();
    socket.set_timeout(1ms);
    co_return co_await reply_on(socket);
}

}  // namespace

TEST_CASE("a post is stored, and answered with success", "[12.4][12.6]") {
    Stage stage;
    std::string reply;
    stage.play([&]() -> Coro<> {
        Socket socket = co_await stage.client(post("hello"));
        reply = co_await seen_by(socket);
    });
    CHECK(stage.disk.durable == "hello\n");
    CHECK_THAT(reply, has_text("\r\n\r\nsuccess"));
}

TEST_CASE("a post that the disk refuses is answered with fail", "[12.4]") {
    Stage stage;
    stage.disk.capacity = 3;
    std::string reply;
    stage.play([&]() -> Coro<> {
        Socket socket = co_await stage.client(post("hello"));
        reply = co_await seen_by(socket);
    });
    CHECK_THAT(reply, has_text("HTTP/1.1 500") && has_text("\r\n\r\nfail"));
}

TEST_CASE("while a sync is under way, only a client with a record waits", "[12.4]") {
    Stage stage;
    std::string early;
    std::string other;
    stage.play([&]() -> Coro<> {
        const Permit held = co_await stage.disk.gate.lock();
        Socket poster = co_await stage.client(post("hello"));
        Socket visitor = co_await stage.client(std::string(health));
        early = co_await seen_by(poster);
        other = co_await seen_by(visitor);
    });
    CHECK(early == "(no reply, and still open)");
    INFO("GET /health has no record, so it must not wait for the disk");
    CHECK_THAT(other, has_text("200 OK"));
}

TEST_CASE("pipelined posts are each counted, and share a sync", "[12.4]") {
    Stage stage;
    const std::string three = post("a") + post("b") + post("c");
    stage.play([&]() -> Coro<> { co_await stage.client(three); });
    CHECK(stage.disk.durable == "a\nb\nc\n");
    CHECK(stage.file.totals().records == 3);
    CHECK(stage.disk.syncs == 1);
}

TEST_CASE("a client that resets its connection does not stop the server", "[12.6]") {
    Stage stage;
    bool still_serving = false;
    stage.play([&]() -> Coro<> {
        Socket socket = co_await stage.client(std::string(health));
        socket.close();  // with its reply unread, which makes it a reset
        co_await settle();
        still_serving = !stage.server.done();
        stage.server.state().mark_heard();
    });
    CHECK(still_serving);
}

TEST_CASE("a stop that comes during the sync loses no reply, and it says goodbye", "[12.4][12.6]") {
    Stage stage;
    std::string reply;
    stage.play([&]() -> Coro<> {
        Permit held = co_await stage.disk.gate.lock();
        Socket socket = co_await stage.client(post("hello"));
        stage.server.cancel();
        co_await settle();
        held.release();
        reply = co_await seen_by(socket);
    });
    CHECK_THAT(reply, has_text("success") && has_text("Connection: close"));
}

TEST_CASE("a connection serves one request after another", "[12.6]") {
    Stage stage;
    std::string second;
    stage.play([&]() -> Coro<> {
        Socket socket = co_await stage.client(post("one"));
        co_await seen_by(socket);
        co_await socket.write_all(health);
        second = co_await seen_by(socket);
    });
    CHECK_THAT(second, has_text("\r\n\r\nok"));
}

TEST_CASE("a stop does not wait for an idle connection", "[12.6]") {
    Stage stage;
    std::string afterwards;
    stage.play([&]() -> Coro<> {
        Socket socket = co_await stage.client(std::string(health));
        co_await seen_by(socket);
        stage.server.cancel();
        afterwards = co_await seen_by(socket);
    });
    CHECK(afterwards == "(closed with no reply)");
}

TEST_CASE("a stop waits for a request that has begun to arrive", "[12.6]") {
    Stage stage;
    stage.play([&]() -> Coro<> {
        Socket socket = co_await stage.client(post("hel", 2));
        stage.server.cancel();
        co_await settle();
        co_await socket.write_all("lo");
        co_await settle();
    });
    CHECK(stage.disk.durable == "hello\n");
    CHECK(stage.server.cancelled());
}

TEST_CASE("large bodies wait for room, and small ones do not") {
    Stage stage;
    const std::string large(2 * info::small_body, 'x');
    std::array<std::string, 3> replies;
    stage.play([&]() -> Coro<> {
        std::vector<Socket> hogs;
        for (int count = 0; count < 4; ++count) {
            Socket hog = co_await stage.client(post(large, info::largest_body - large.size()));
            hogs.push_back(std::move(hog));
        }
        Socket waiting = co_await stage.client(post(large));
        Socket small = co_await stage.client(post("small"));
        replies[0] = co_await seen_by(waiting);
        replies[1] = co_await seen_by(small);
        hogs.pop_back();
        waiting.set_timeout(60s);
        replies[2] = co_await reply_on(waiting);
    });
    CHECK(replies[0] == "(no reply, and still open)");
    CHECK_THAT(replies[1], has_text("success"));
    CHECK_THAT(replies[2], has_text("success"));
}
