// Tasks that wait for I/O.

#include <async_download.hpp>
#include <echo.hpp>
#include <support/io.hpp>
#include <weft/blocking_driver.hpp>
#include <weft/demo_server.hpp>
#include <weft/io_wait.hpp>
#include <weft/timeout.hpp>

using namespace std::chrono_literals;
using namespace weft;
using namespace weft::test;

namespace {

// Holds an operation until the test ends it, as a kernel may.
class HoldingDriver : public IoDriver {
public:
    explicit HoldingDriver(Diary& diary) : diary_(diary) {}
    void notify() override {}
    void end_with(long result) {
        diary_.note("the driver finishes");
        if (held_ != nullptr) finish(*held_, result);
    }

private:
    void start(Operation& operation) override {
        diary_.note("submitted");
        held_ = &operation;
    }
    void stop(Operation& /*operation*/) override { diary_.note("asked to stop"); }
    void wait_for_completions(Duration /*limit*/) override {}

    Diary& diary_;
    Operation* held_ = nullptr;
};

Coro<> note_result(Diary& diary, IoWait& wait) {
    try {
        const long result = co_await wait;
        diary.note(fmt::format("the task gets {}", result));
    } catch (const Cancelled&) {
        diary.note("the task unwinds");
    }
}

// The story of one wait, which the driver ends with `result`.
Order story_of(bool cancel, long result) {
    Diary diary;
    auto owned = std::make_unique<HoldingDriver>(diary);
    HoldingDriver& driver = *owned;
    IoWait wait({.kind = Request::Kind::receive}, {});
    const auto main = [&]() -> Coro<> {
        const Task<> task = spawn(note_result(diary, wait));
        co_await sleep(1ms);
        if (cancel) task.cancel();
        co_await sleep(1ms);
        if (task.done()) co_return diary.note("too soon: the driver still has the buffer");
        driver.end_with(result);
        co_await task;
    };
    run_io(main, std::move(owned));
    return diary.lines;
}

Coro<> say_and_hear(const Socket& socket, std::string words) {
    co_await socket.write_all(words);
    const std::string heard = co_await read_text(socket, words.size());
    REQUIRE(heard == words);
}

template <class Clients>
void with_echo_server(Clients clients) {
    run_io([&]() -> Coro<> {
        TcpListener listener(Address::loopback());
        const Address address = listener.address();
        const Task<> server = spawn(echo_server(std::move(listener)));
        co_await clients(address);
    });
}

}  // namespace

TEST_CASE("an I/O wait submits its operation, and is woken with the result", "[09.7]") {
    CHECK(story_of(false, 5) == Order{"submitted", "the driver finishes", "the task gets 5"});
}

TEST_CASE("a cancelled task stays parked until the driver has let go", "[09.7]") {
    CHECK(story_of(true, -ECANCELED) ==
          Order{"submitted", "asked to stop", "the driver finishes", "the task unwinds"});
}

TEST_CASE("a read that succeeds as it is cancelled gives its bytes", "[09.7]") {
    CHECK(story_of(true, 5).back() == "the task gets 5");
}

TEST_CASE("the echo server sends back exactly what came, and closes after the client", "[09.8]") {
    with_echo_server([](Address address) -> Coro<> {
        const Socket client = co_await connect_to(address);
        co_await say_and_hear(client, "a longer line");
        co_await say_and_hear(client, "short");
        client.finish_sending();
        const std::string rest = co_await read_text(client, 1);
        CHECK(rest == "(end)");
    });
}

TEST_CASE("a silent client does not hold up the next", "[09.8]") {
    with_echo_server([](Address address) -> Coro<> {
        const Socket silent = co_await connect_to(address);
        const Socket second = co_await connect_to(address);
        co_await say_and_hear(second, "second");
        co_await say_and_hear(silent, "first");
    });
}

TEST_CASE("one client's broken connection does not end the server", "[09.8]") {
    with_echo_server([](Address address) -> Coro<> {
        Socket rude = co_await connect_to(address);
        co_await say_and_hear(rude, "hello");
        reset(rude);
        const Socket polite = co_await connect_to(address);
        for (const char* words : {"still", "there?"}) co_await say_and_hear(polite, words);
    });
}

TEST_CASE("one task reads while another writes more than the buffers hold", "[09.8]") {
    with_echo_server([](Address address) -> Coro<> {
        const Socket client = co_await connect_to(address);
        std::string bytes;
        for (int i = 0; bytes.size() < 2'000'000; ++i) bytes += std::to_string(i);
        const int small = 65'536;
        setsockopt(client.fd(), SOL_SOCKET, SO_SNDBUF, &small, sizeof small);
        const Task<> writer = spawn(client.write_all(bytes));
        const std::string heard = co_await read_text(client, bytes.size());
        co_await writer;
        const bool every_byte_came_back = heard == bytes;
        CHECK(every_byte_came_back);
    });
}

TEST_CASE("a read that times out takes no bytes, and the socket still works") {
    run_io([]() -> Coro<> {
        Wire wire;
        Socket socket = as_socket(std::move(wire.near));
        Diary diary;
        co_await note_ending(diary, timeout(5ms, read_text(socket, 1)));
        CHECK_THAT(diary.lines.at(0), has_text("timed out"));
        socket.set_timeout(5ms);
        const std::string silence = co_await read_text(socket, 1);
        CHECK(silence == "(Connection timed out)");
        wire.deliver("late");
        const std::string text = co_await read_text(socket, 4);
        CHECK(text == "late");
    });
}

TEST_CASE("closing a socket ends the read that waits on it") {
    run_io([]() -> Coro<> {
        Wire wire;
        Socket socket = as_socket(std::move(wire.near));
        const Task<std::string> reader = spawn(read_text(socket, 1));
        co_await yield();
        socket.close();
        const std::string text = co_await reader;
        CHECK(text == "(Bad file descriptor)");
    });
}

TEST_CASE("a refused connection names the address") {
    const auto main = []() -> Coro<> {
        const Fd bound(socket(AF_INET, SOCK_STREAM, 0));  // ours, but not listening
        const Address any = Address::loopback();
        checked(bind(bound.get(), any.raw(), any.size()), "bind");
        co_await Socket::connect(Address::of(bound.get()));
    };
    CHECK_THROWS_WITH(run_io(main), has_text("connect to 127.0.0.1:") && has_text("refused"));
}

TEST_CASE("I/O on a loop with no I/O driver says what to do") {
    CHECK_THROWS_WITH(run(Socket::connect(Address::loopback())), has_text("ReactorDriver"));
}

TEST_CASE("hundreds of downloads wait at once on a reactor") {
    const DemoServer server({.delay = 1min, .release_at = 300});
    const auto bodies = run_io([&] { return download_files(server.urls(300)); });
    CHECK(std::count(bodies.begin(), bodies.end(), server.body()) == 300);
    CHECK(server.most_waiting() == 300);
}

TEST_CASE("on sockets that block, downloads wait one at a time") {
    const DemoServer server({.delay = 5ms});
    const auto bodies =
        run_with(std::make_unique<BlockingDriver>(), download_files(server.urls(4)));
    CHECK(bodies == std::vector(4, server.body()));
    CHECK(server.most_waiting() == 1);
}
