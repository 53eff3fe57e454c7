// weft serve, when the disk, the clients or the operator are unkind.
#include <future>

#include "running_server.hpp"

using namespace weft;
using namespace weft::test;
using namespace std::chrono_literals;

namespace {

// Clients that post numbered records until each has had `each` replies, or the server goes.
class Load {
public:
    Load(const Address& address, const std::string& tag, int each) {
        for (int id = 0; id < 8; ++id) {
            const std::string name = fmt::format("{} {}", tag, id);
            clients_.push_back(std::async(std::launch::async,
                                          [=, this] { return keep_posting(address, name, each); }));
        }
    }

    void wait_for_replies(int count) const {
        for (int seen = replies_; seen < count && failed_ == 0; seen = replies_)
            replies_.wait(seen);
    }

    std::multiset<std::string> acknowledged() {
        std::multiset<std::string> all;
        for (auto& client : clients_) all.merge(client.get());
        return all;
    }

private:
    std::multiset<std::string> keep_posting(const Address& address, const std::string& name,
                                            int each) {
        std::multiset<std::string> stored;
        try {
            Client client(address);
            for (int count = 0; count < each; ++count) {
                const std::string filler(std::size_t{300} * (count % 20), 'x');
                const std::string record = fmt::format("{} {} {}.", name, count, filler);
                const std::string reply = client.post(record);
                if (reply == "200 success") stored.insert(record);
                if (reply == "closed") throw_system_error(ECONNRESET, "post");
                count_reply();
            }
        } catch (const std::system_error&) {
            ++failed_;
            count_reply();
        }
        return stored;
    }
    void count_reply() {
        ++replies_;
        replies_.notify_all();
    }

    std::atomic<int> replies_ = 0;
    std::atomic<int> failed_ = 0;
    std::vector<std::future<std::multiset<std::string>>> clients_;
};

int crash_rounds() {
    const char* rounds = std::getenv("WEFT_CRASH_ROUNDS");
    return rounds != nullptr ? std::atoi(rounds) : 3;
}

// With a short time-out and a busy machine, an honest client may be cut off too. So it retries.
bool is_served(const Address& address) {
    for (int attempt = 0; attempt < 20; ++attempt) {
        if (Client(address).ask(get_health) == "200 ok") return true;
    }
    return false;
}

bool accepts_connections(const Address& address) {
    try {
        BlockingSocket::connect(address, ample);
        return true;
    } catch (const std::system_error&) {
        return false;
    }
}

// Returns once the server is in the middle of a request, which lacks only its body of four bytes.
void begin_post(Client& client) {
    client.send(post_head(4, "Expect: 100-continue\r\n"));
    std::array<char, 100> interim{};
    REQUIRE(std::string(interim.data(), client.socket.read(interim)).starts_with("HTTP/1.1 100"));
}

[[maybe_unused]] long peak_memory_in_kib(const Process& process) {
    std::ifstream status(fmt::format("/proc/{}/status", process.id()));
    std::string word;
    while (status >> word && word != "VmHWM:") continue;
    status >> word;
    return std::stol(word);
}

}  // namespace

TEST_CASE("when the disk fills under load, the file holds exactly the successes") {
    on_stages(server_stages(), [](const std::string& stage) {
        const ScratchFolder folder;
        RunningServer server(folder / "records", stage);
        server.limit_file_size(30'000);
        std::multiset<std::string> stored = Load(server.address, "full", 8).acknowledged();
        CHECK(Client(server.address).post(std::string(30'000, 'x')) == "500 fail");
        server.limit_file_size(RLIM_INFINITY);
        CHECK(Client(server.address).post("there is space again") == "200 success");
        stored.insert("there is space again");
        CHECK_THAT(server.stop().err, has_text("File too large"));
        CHECK((lines_of(folder / "records") == stored));
    });
}

TEST_CASE("the operator is told of a torn last line, which is kept apart from the next record") {
    const ScratchFolder folder;
    const std::string file = folder / "records";
    write_file(file, "whole\ntor");
    RunningServer server(file, default_stage);
    CHECK(Client(server.address).post("next") == "200 success");
    CHECK_THAT(server.stop().err, has_text(file + ": the last line (offset 6, length 3)") &&
                                      has_text("never acknowledged"));
    CHECK(read_file(file) == "whole\ntor\nnext\n");
    CHECK_THAT(RunningServer(file, default_stage).stop().err, !has_text("last line"));
}

TEST_CASE("after kill -9 under load, every success is in the file, whole and once") {
    on_stages(server_stages(), [](const std::string& stage) {
        const ScratchFolder folder;
        write_file(folder / "records", "a torn li");
        std::multiset<std::string> stored{"a torn li"};
        for (int round = 0; round < crash_rounds(); ++round) {
            RunningServer server(folder / "records", stage);
            Load load(server.address, fmt::format("round {}", round), 10'000);
            load.wait_for_replies(10 + round * 7 % 40);
            server.process.signal(SIGKILL);
            server.process.wait(ample);
            stored.merge(load.acknowledged());
        }
        const std::multiset<std::string> lines = lines_of(folder / "records");
        CHECK(std::ssize(stored) > crash_rounds());
        for (const std::string& record : stored) REQUIRE(lines.count(record) == 1);
    });
}

TEST_CASE("a slow or hostile client is refused or cut off, and others are served") {
    on_stages(server_stages(), [](const std::string& stage) {
        const ScratchFolder folder;
        RunningServer server(folder / "records", stage, "0.1");
        const auto ends_with = [&](Client& client, const std::string& status) {
            const std::string reply = client.reply();
            INFO(reply);
            CHECK((reply.starts_with(status) || reply.starts_with("408") || reply == "closed"));
            client.socket = BlockingSocket(Fd());
            CHECK(is_served(server.address));
        };

        Client dripper(server.address);
        dripper.send("GET /health HTTP/1.1\r\nX: ");
        const Request answered{.kind = Request::Kind::receive, .fd = dripper.socket.fd()};
        int drips = 0;
        while (++drips < 3000 && !block_until_ready(answered, -1, 10ms)) dripper.send("x");
        CHECK(drips < 3000);
        ends_with(dripper, "408");

        Client silent(server.address);
        silent.send(post_head(10) + "half");
        ends_with(silent, "408");

        Client two_lengths(server.address);
        two_lengths.send(post_head(1, "Content-Length: 2\r\n") + "ab");
        ends_with(two_lengths, "400");

        Client deaf(server.address);
        std::string requests;
        for (int count = 0; count < 1000; ++count)
            requests += "GET /info HTTP/1.0\r\nConnection: keep-alive\r\n\r\n";
        int rounds = 0;
        while (++rounds < 5000 && deaf.send(requests)) continue;
        CHECK(rounds < 5000);
        CHECK(is_served(server.address));

        server.stop();
        CHECK(read_file(folder / "records").empty());
    });
}

TEST_CASE("a client that sends too much without asking can still read its 413") {
    on_stages(server_stages(), [](const std::string& stage) {
        const ScratchFolder folder;
        RunningServer server(folder / "records", stage);
        CHECK(Client(server.address).ask(post_head(17 << 20) + std::string(300'000, 'x')) ==
              "413 the body is larger than 16 MiB");
        server.stop();
    });
}

TEST_CASE("a signal lets the request under way finish") {
    on_stages(server_stages(), [](const std::string& stage) {
        const ScratchFolder folder;
        RunningServer server(folder / "records", stage);
        {
            Client client(server.address);
            begin_post(client);
            server.process.signal(SIGTERM);
            // These two may be held in the read, and close the listener only after it.
            const bool held = stage == "blocking" || stage == "event-loop";
            for (int tries = 0; !held && accepts_connections(server.address); ++tries) {
                REQUIRE(tries < 3000);
                std::this_thread::sleep_for(10ms);
            }
            CHECK(client.ask("last") == "200 success");
        }
        CHECK(server.process.wait(ample).status == 0);
        CHECK(read_file(folder / "records") == "last\n");
    });
}

TEST_CASE("a signal does not wait for an idle client") {
    on_stages(server_stages(), [](const std::string& stage) {
        const ScratchFolder folder;
        RunningServer server(folder / "records", stage, "1000");
        Client fresh(server.address);
        server.stop();
        CHECK(fresh.reply() == "closed");
    });
}

TEST_CASE("a second signal does not wait for anything") {
    const ScratchFolder folder;
    RunningServer server(folder / "records", default_stage, "1000");
    Client client(server.address);
    begin_post(client);
    server.process.signal(SIGINT);
    server.process.signal(SIGTERM);
    CHECK(server.process.wait(ample).status == 128 + SIGTERM);
}

TEST_CASE("memory stays bounded under many large bodies") {
    const ScratchFolder folder;
    RunningServer server(folder / "records", default_stage);
    const std::string request = post_head(16 << 20) + std::string(16 << 20, 'x');
    std::vector<std::future<std::string>> replies(16);
    for (auto& reply : replies) {
        reply = std::async(std::launch::async, [&] { return Client(server.address).ask(request); });
    }
    for (auto& reply : replies) CHECK(reply.get() == "200 success");
#ifndef WEFT_SANITIZED  // sanitizers hold on to freed memory
    CHECK(peak_memory_in_kib(server.process) < 160 * 1024);
#endif
    server.stop();
    CHECK(std::filesystem::file_size(folder / "records") == replies.size() * ((16 << 20) + 1));
}

TEST_CASE("a server that cannot start says why") {
    const ScratchFolder folder;
    RunningServer first(folder / "records", default_stage);
    const auto refusal = [&](std::vector<std::string> arguments) {
        arguments.insert(arguments.begin(), built_program("weft-serve"));
        const Finished finished = run_process({arguments});
        return fmt::format("{} {}{}", finished.status, finished.out, finished.err);
    };
    const std::string port = std::to_string(first.address.port());
    std::filesystem::create_symlink(folder / "records", folder / "link");
    CHECK_THAT(refusal({"--file", folder / "link", "--port", "0"}),
               has_text("1 ") && has_text("in use by another server"));
    CHECK_THAT(refusal({"--file", folder / "other", "--port", port}),
               has_text("Address already in use"));
    CHECK(refusal({}).starts_with("2 "));
    CHECK(refusal({"--file", folder / "other", "--stage", "threads"}).starts_with("2 "));
    CHECK(refusal({"--file", folder / "other", "--host", "no address"}).starts_with("2 "));
    CHECK(Client(first.address).post("still here") == "200 success");
}
