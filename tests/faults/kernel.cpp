// Faults at the edge of the kernel: full rings, numbers that are used again, signals and limits.

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>

#include <csignal>

#include <support/files.hpp>
#include <weft/blocking_socket.hpp>
#include <weft/file.hpp>
#include <weft/pool_driver.hpp>
#include <weft/process.hpp>
#include <weft/when_all.hpp>

#include "faults.hpp"

using namespace weft;
using namespace weft::test;

namespace {

// Half of the reads are cancelled in one turn, and the rest then complete in one turn.
Coro<std::map<std::string, int>> endings_of_many_reads(int count) {
    const Wire wire;
    std::vector<Task<std::string>> readers;
    for (int i = 0; i < count; ++i) readers.push_back(spawn(read_some(wire.near, 1)));
    co_await let_others_park();
    for (int i = 0; i < count / 2; ++i) readers[i].cancel();
    std::map<std::string, int> endings;
    for (int i = 0; i < count; ++i) {
        if (i == count / 2) wire.feed(std::string(count / 2, 'x'));
        const std::string ending = co_await ending_of(readers[i]);
        ++endings[ending];
    }
    co_return endings;
}

Coro<Words> close_under_a_read() {
    Wire old;
    const Task<std::string> old_reader = spawn(ending_of(read_some(old.near)));
    co_await let_others_park();
    old.near.close();
    const Wire next;  // which gets the old number, if that has been given back
    next.feed("for the new owner");
    Words words(2);
    words[0] = co_await old_reader;
    words[1] = co_await read_some(next.near);
    co_return words;
}

struct IdleOperation final : Operation {
    IdleOperation() : Operation({}) {}
    void complete() noexcept override {}
};

struct ManualDriver final : IoDriver {
    using IoDriver::finish;
    void notify() override {}
    void start(Operation& /*operation*/) override {}
    void stop(Operation& /*operation*/) override { ++stopped; }
    void wait_for_completions(Duration /*limit*/) override {}
    int stopped = 0;
};

Coro<std::string> through_a_socket_and_a_file(std::string path) {
    const Wire wire;
    const Task<std::string> reader = spawn(read_some(wire.near));
    co_await sleep(1ms);
    wire.feed("by epoll");
    const std::string text = co_await reader;
    const File file = co_await File::open(path, O_WRONLY | O_CREAT);
    co_await file.write_all(text);
    co_return read_file(path);
}

Coro<std::string> hang_up_under_a_read(bool reset) {
    BlockingListener listener(Address::loopback());
    const Socket socket = co_await Socket::connect(listener.address());
    std::optional<BlockingSocket> peer = listener.accept();
    const Task<std::string> reader = spawn(read_some(socket));
    co_await let_others_park();
    if (reset) {
        const linger at_once{.l_onoff = 1, .l_linger = 0};
        setsockopt(peer->fd(), SOL_SOCKET, SO_LINGER, &at_once, sizeof at_once);
        peer.reset();
    } else {
        shutdown(peer->fd(), SHUT_WR);
    }
    co_return co_await reader;
}

// Says of each descriptor, the first time that it is armed, that it is ready.
class LyingPoller final : public EpollPoller {
public:
    void arm(int fd, Readiness wanted) override {
        EpollPoller::arm(fd, wanted);
        if (++times_armed_[fd] == 1) lies_.push_back({fd, wanted});
    }
    void wait(Duration limit, std::vector<Event>& events) override {
        if (lies_.empty()) return EpollPoller::wait(limit, events);
        events = std::exchange(lies_, {});
    }

private:
    std::map<int, int> times_armed_;
    std::vector<Event> lies_;
};

// Both readers are told of the first byte, and one of them finds nothing.
Coro<> share_two_bytes(std::string& received) {
    const Wire wire;
    const Task<std::string> first = spawn(read_some(wire.near));
    const Task<std::string> second = spawn(read_some(wire.near));
    co_await let_others_park();
    wire.feed("x");
    while (!first.done() && !second.done()) co_await sleep(20ms);
    co_await sleep(20ms);
    wire.feed("x");
    const auto [one, other] = co_await when_all(first, second);
    received = one + other;
}

std::string numbered_bytes(std::size_t size) {
    std::string bytes;
    while (bytes.size() < size) bytes += std::to_string(bytes.size());
    return bytes;
}

// Blocks until `size` bytes have come, or the stream has ended.
std::string drain(const Fd& end, std::size_t size) {
    BlockingSocket socket{Fd(dup(end.get()))};
    fcntl(socket.fd(), F_SETFL, 0);
    std::string bytes;
    std::array<char, 4096> buffer{};
    while (bytes.size() < size) {
        const std::size_t count = socket.read(buffer);
        if (count == 0) break;
        bytes.append(buffer.data(), count);
    }
    return bytes;
}

void shrink_send_buffer(const Socket& socket) {
    const int least = 1;
    setsockopt(socket.fd(), SOL_SOCKET, SO_SNDBUF, &least, sizeof least);
}

Coro<bool> read_and_write_one_socket(bool reader_wakes_first) {
    const Wire wire;
    shrink_send_buffer(wire.near);
    const std::string bytes = numbered_bytes(50'000);
    const Task<std::string> reader = spawn(read_some(wire.near));
    const Task<> writer = spawn(wire.near.write_all(bytes));
    co_await let_others_park();
    if (reader_wakes_first) wire.feed("x");
    while (reader_wakes_first && !reader.done()) co_await let_others_park();
    std::string sent;
    std::jthread peer([&] { sent = drain(wire.far, bytes.size()); });
    co_await writer;
    peer.join();
    if (!reader_wakes_first) wire.feed("x");
    const std::string received = co_await reader;
    co_return received == "x" && sent == bytes;
}

// UBSan needs a pipe to check a type that it has not met, so it must meet them all beforehand.
Coro<> rehearse_a_failed_accept() {
    TcpListener listener(Address::loopback());
    const Task<Socket> accepted = spawn(listener.accept());
    co_await let_others_park();
    listener.close();
    co_await ending_of(accepted);
    co_await let_others_park();
}

Coro<> accept_at_the_limit(Words& states) {
    co_await rehearse_a_failed_accept();
    const TcpListener listener(Address::loopback());
    BlockingSocket client = BlockingSocket::connect(listener.address());
    client.write_all("served");
    Task<Socket> accepted;
    {
        rlimit before{};
        getrlimit(RLIMIT_NOFILE, &before);
        const AtExit restore([&] { setrlimit(RLIMIT_NOFILE, &before); });
        const rlimit none_free{static_cast<rlim_t>(Fd(dup(client.fd())).get()), before.rlim_max};
        setrlimit(RLIMIT_NOFILE, &none_free);
        accepted = spawn(listener.accept());
        co_await sleep(100ms);
        states.emplace_back(accepted.done() ? "gave up" : "waits");
    }
    const Socket socket = co_await accepted;
    const std::string text = co_await read_some(socket);
    states.push_back(text);
}

Coro<> write_to_a_closed_peer() {
    Wire wire;
    wire.far = Fd();
    co_await wire.near.write_all("anybody?");
}

// Interrupts the process's system calls again and again, for as long as it lives.
class SignalStorm {
public:
    SignalStorm() {
        struct sigaction no_restart{};
        no_restart.sa_handler = [](int) {};
        sigaction(SIGALRM, &no_restart, nullptr);
        const itimerval often{{0, 200}, {0, 200}};
        setitimer(ITIMER_REAL, &often, nullptr);
    }
    SignalStorm(const SignalStorm&) = delete;
    ~SignalStorm() {
        const itimerval stop{};
        setitimer(ITIMER_REAL, &stop, nullptr);
    }
};

Coro<bool> send_through_a_straw() {
    const Wire wire;
    shrink_send_buffer(wire.near);
    const std::string bytes = numbered_bytes(200'000);
    std::string sent;
    std::jthread peer([&] { sent = drain(wire.far, SIZE_MAX); });
    co_await sleep(10ms);
    const std::string ending = co_await ending_of(wire.near.write_all(bytes));
    wire.near.finish_sending();
    peer.join();
    co_return ending == "ok" && sent == bytes;
}

}  // namespace

TEST_CASE("full rings: more operations and completions than fit all complete") {
    const auto half_each = [](int count) {
        return std::map<std::string, int>{{"cancelled", count / 2}, {"ok", count / 2}};
    };
    on_stages({"proactor-uring"}, [&](const auto& /*stage*/) {
        EventLoop tiny(std::make_unique<VirtualClock>(), std::make_unique<UringDriver>(2));
        CHECK(run(tiny, endings_of_many_reads(200)) == half_each(200));
    });
    on_stages_with_async_io([&](const auto& stage) {
        const int count = stage == "proactor-pool" ? 100 : 1200;  // it has a thread for each
        CHECK(run_on(stage, endings_of_many_reads(count)) == half_each(count));
    });
}

TEST_CASE("stale identity: a read of a closed socket does not reach the next one") {
    on_stages_with_async_io([](const auto& stage) {
        CHECK(run_on(stage, close_under_a_read()) ==
              Words{"the socket or file was closed: Bad file descriptor", "for the new owner"});
    });
}

TEST_CASE("stale identity: a late cancel does not reach the next operation at that address") {
    ManualDriver driver;
    std::optional<IdleOperation> operation;
    driver.submit(operation.emplace());
    driver.cancel(*operation);
    driver.finish(*operation, 1);
    driver.submit(operation.emplace());
    driver.wait(0s);
    CHECK(driver.stopped == 0);
}

TEST_CASE("under a filter that refuses io_uring", "[.]") {
    CHECK_THROWS_WITH(make_runtime("proactor-uring"), has_text(std::getenv("EXPECTED_CAUSE")));
    const ScratchFolder folder;
    const auto runtime = make_runtime(default_stage);
    CHECK(dynamic_cast<HybridDriver*>(&runtime->loop().driver()) != nullptr);
    CHECK(run(*runtime, through_a_socket_and_a_file(folder / "file")) == "by epoll");
}

TEST_CASE("io_uring refused: epoll takes over, and asking for it names the cause", "[promise 8]") {
    const bool enosys = GENERATE(false, true);
    Command command{
        {built_program("without-uring"), std::filesystem::read_symlink("/proc/self/exe"),
         "under a filter that refuses io_uring"},
        {enosys ? "EXPECTED_CAUSE=does not have it" : "EXPECTED_CAUSE=Docker"}};
    if (enosys) command.arguments.insert(command.arguments.begin() + 1, "--enosys");
    const Finished child = run_process(command);
    INFO(child.err);
    CHECK_THAT(child.out, has_text("All tests passed (3 assertions"));
}

TEST_CASE("hang-up: a waiting read ends in an error, or at the end of the stream") {
    on_stages_with_async_io([](const auto& stage) {
        CHECK_THROWS_WITH(run_on(stage, hang_up_under_a_read(/*reset=*/true)), has_text("reset"));
        CHECK(run_on(stage, hang_up_under_a_read(/*reset=*/false)).empty());
    });
}

TEST_CASE("extra events: a read that finds nothing goes on waiting, without a spin") {
    std::string received;
    SECTION("when the poller is wrong") {
        EventLoop runtime(std::make_unique<VirtualClock>(),
                          std::make_unique<ReactorDriver>(std::make_unique<LyingPoller>()));
        run(runtime, share_two_bytes(received));
        CHECK(received == "xx");
    }
    on_stages_with_async_io([&](const auto& stage) {
        const Census census;
        run_on(stage, share_two_bytes(received));
        CHECK(received == "xx");
        CHECK(census[TraceKind::io_submit] == 2);
    });
}

TEST_CASE("two waiters: a reader and a writer of one socket both wake") {
    on_stages_with_async_io([](const auto& stage) {
        CHECK(run_on(stage, read_and_write_one_socket(/*reader_wakes_first=*/true)));
        CHECK(run_on(stage, read_and_write_one_socket(/*reader_wakes_first=*/false)));
    });
}

TEST_CASE("out of descriptors: accept waits without a spin, and then serves") {
    on_every_stage([](const auto& stage) {
        const Census census;
        Words states;
        run_on(stage, accept_at_the_limit(states));
        CHECK(states == Words{"waits", "served"});
        CHECK(census[TraceKind::run] < 60);
    });
}

TEST_CASE("signals: writing to a peer that has gone is an error, not SIGPIPE") {
    const auto before = std::signal(SIGPIPE, SIG_DFL);
    const AtExit restore([&] { std::signal(SIGPIPE, before); });
    SECTION("on blocking sockets") {
        BlockingSocket orphan(std::move(Wire().far));
        CHECK_THROWS_WITH(orphan.write_all("anybody?"), has_text("Broken pipe"));
    }
    on_every_stage([](const auto& stage) {
        CHECK_THROWS_WITH(run_on(stage, write_to_a_closed_peer()), has_text("Broken pipe"));
    });
}

TEST_CASE("short writes: each byte is sent once, through a tiny buffer and many signals") {
    on_every_stage([](const auto& stage) {
        const SignalStorm storm;
        CHECK(run_in_real_time(stage, send_through_a_straw()));
    });
}
