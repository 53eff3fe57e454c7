#include <fcntl.h>

#include <csignal>
#include <system_error>

#include <support/catch.hpp>
#include <support/other_thread.hpp>
#include <weft/blocking_socket.hpp>

using namespace weft;
using namespace std::chrono_literals;
using test::has_text;

namespace {

bool is_open(int number) {
    return fcntl(number, F_GETFD) >= 0;
}

Fd some_file() {
    return Fd(checked(open("/dev/null", O_RDONLY), "open"));
}

struct Connection {
    BlockingListener listener{Address::loopback()};
    BlockingSocket client = BlockingSocket::connect(listener.address());
    BlockingSocket server = listener.accept();
};

std::string read_to_end(BlockingSocket& socket) {
    std::string all;
    std::array<char, 4096> buffer{};
    while (const std::size_t size = socket.read(buffer)) all.append(buffer.data(), size);
    return all;
}

// The errno that `call` throws, or 0.
template <class Call>
int error_of(Call call) {
    try {
        call();
        return 0;
    } catch (const std::system_error& error) {
        return error.code().value();
    }
}

// Counts a signal while it lives. Without SA_RESTART, the signal also cuts a blocking call short.
class CountedSignal {
public:
    explicit CountedSignal(int number) : number_(number) {
        count = 0;
        struct sigaction action{};
        action.sa_handler = [](int) { ++count; };
        sigaction(number_, &action, &before_);
    }
    ~CountedSignal() { sigaction(number_, &before_, nullptr); }

    static inline std::atomic<int> count = 0;

private:
    int number_;
    struct sigaction before_{};
};

}  // namespace

TEST_CASE("a descriptor is closed when its owner goes", "[01.1]") {
    int number = -1;
    {
        const Fd file = some_file();
        number = file.get();
        REQUIRE(is_open(number));
    }
    CHECK_FALSE(is_open(number));
}

TEST_CASE("a move leaves one owner, so the descriptor is closed once", "[01.1]") {
    std::optional<Fd> first = some_file();
    const int number = first->get();
    const Fd second(std::move(*first));
    first.reset();
    CHECK(second.get() == number);
    CHECK(is_open(number));
}

TEST_CASE("zero is a descriptor like any other", "[01.1]") {
    const int input = dup(0);
    const Fd file = some_file();
    {
        const Fd zero(dup2(file.get(), 0));
    }
    const bool left_open = is_open(0);
    dup2(input, 0);
    close(input);
    CHECK_FALSE(left_open);
}

TEST_CASE("assigning closes the old descriptor, and release closes nothing") {
    Fd file = some_file();
    const int old = file.get();
    file = some_file();
    CHECK_FALSE(is_open(old));
    const Fd next_owner(file.release());
    CHECK_FALSE(file.is_open());
    CHECK(is_open(next_owner.get()));
}

TEST_CASE("an address is parsed and printed in both families") {
    CHECK(Address::loopback(80).to_string() == "127.0.0.1:80");
    CHECK(Address::parse("::1", 8080).value().to_string() == "[::1]:8080");
    CHECK(Address::parse("10.1.2.3", 65535).value().port() == 65535);
    CHECK_FALSE(Address::parse("localhost", 80));
    CHECK_FALSE(Address::parse("", 80));
    CHECK(resolve("127.0.0.1", 7).front().to_string() == "127.0.0.1:7");
}

TEST_CASE("a port that is taken is an error that names the address") {
    const BlockingListener first(Address::loopback());
    CHECK_THROWS_WITH(BlockingListener(first.address()), has_text(first.address().to_string()));
}

TEST_CASE("a read gives the bytes that were sent, then zero, which is no error", "[01.3][01.4]") {
    Connection link;
    link.client.write_all("hello");
    link.client.write_all("");
    shutdown(link.client.fd(), SHUT_WR);
    CHECK(read_to_end(link.server) == "hello");
}

TEST_CASE("a refused connection is an error that names its cause and the address", "[01.3]") {
    const Fd bound = open_socket(AF_INET);  // keeps the port ours, and does not listen
    checked(bind(bound.get(), Address::loopback().raw(), Address::loopback().size()), "bind");
    const Address address = Address::of(bound.get());
    CHECK(error_of([&] { BlockingSocket::connect(address); }) == ECONNREFUSED);
    CHECK_THROWS_WITH(BlockingSocket::connect(address), has_text(address.to_string()));
}

TEST_CASE("a read that passes its time-out fails with ETIMEDOUT", "[01.3]") {
    Connection link;
    link.client.set_timeout(1ns);
    CHECK(error_of([&] { read_to_end(link.client); }) == ETIMEDOUT);
}

TEST_CASE("a read that a signal interrupts is made again, however often", "[01.3]") {
    const CountedSignal signal(SIGUSR1);
    Connection link;
    std::string got;
    int error = 0;
    test::OtherThread reader([&] { error = error_of([&] { got = read_to_end(link.server); }); });
    for (int sent = 1; sent <= 3 && reader.blocks(); ++sent) {
        pthread_kill(reader.handle(), SIGUSR1);
        if (!test::comes_true([&] { return CountedSignal::count == sent; })) break;
    }
    link.client.write_all("late");
    shutdown(link.client.fd(), SHUT_WR);
    reader.join();
    CHECK(error == 0);
    CHECK(got == "late");
}

TEST_CASE("after a short write the rest is sent, and each byte once", "[01.4]") {
    const CountedSignal signal(SIGUSR1);
    std::array<int, 2> ends{};
    checked(socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()), "socketpair");
    BlockingSocket sender{Fd(ends[0])};
    BlockingSocket receiver{Fd(ends[1])};
    const int room = 4096;
    setsockopt(sender.fd(), SOL_SOCKET, SO_SNDBUF, &room, sizeof room);
    std::string message;
    for (int i = 0; i < 30'000; ++i) message += std::to_string(i);

    test::OtherThread writer([&] {
        sender.write_all(message);
        shutdown(sender.fd(), SHUT_WR);
    });
    // Once a byte is here, send has begun; it cannot end while we do not read.
    char first = 0;
    recv(receiver.fd(), &first, 1, MSG_PEEK);
    pthread_kill(writer.handle(), SIGUSR1);
    const std::string got = read_to_end(receiver);
    CHECK(got.size() == message.size());
    const bool same_bytes = got == message;
    CHECK(same_bytes);
}

TEST_CASE("a write that cannot go on is an exception, and raises no SIGPIPE", "[01.4]") {
    const CountedSignal signal(SIGPIPE);
    Connection link;
    shutdown(link.client.fd(), SHUT_WR);
    CHECK(error_of([&] { link.client.write_all("anyone there?"); }) == EPIPE);
    CHECK(CountedSignal::count == 0);
}
