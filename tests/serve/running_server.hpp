// The real weft-serve on a free port of loopback, and a plain client for it.
#pragma once

#include <sys/resource.h>

#include <csignal>
#include <set>
#include <sstream>

#include <support/each_stage.hpp>
#include <support/files.hpp>
#include <weft/blocking_socket.hpp>
#include <weft/http.hpp>
#include <weft/process.hpp>

namespace weft::test {

inline constexpr std::chrono::seconds ample{60};

inline std::vector<std::string> server_stages() {
    std::vector<std::string> stages = coroutine_stages();
    stages.insert(stages.begin(), "blocking");
    return stages;
}

inline Command serve_command(const std::filesystem::path& file, const std::string& stage,
                             const std::string& timeout = "30") {
    return {{built_program("weft-serve"), "--file", file, "--port", "0", "--stage", stage,
             "--threads", std::to_string(worker_count()), "--timeout", timeout}};
}

struct RunningServer {
    RunningServer(const std::filesystem::path& file, const std::string& stage,
                  const std::string& timeout = "30")
        : process(serve_command(file, stage, timeout)) {
        const std::string line = process.read_line(ample).value_or("");
        INFO((line.empty() ? process.wait(ample).err : line));
        REQUIRE(line.starts_with("listening on http://127.0.0.1:"));
        url = line.substr(line.find("http"));
        address = Address::loopback(std::stoi(line.substr(line.rfind(':') + 1)));
    }

    // Gives what it printed.
    Finished stop(int signal = SIGTERM) {
        process.signal(signal);
        const Finished finished = process.wait(ample);
        INFO(finished.err);
        CHECK(finished.status == 0);
        return finished;
    }

    void limit_file_size(rlim_t bytes) const {
        rlimit limit{};
        REQUIRE(prlimit(process.id(), RLIMIT_FSIZE, nullptr, &limit) == 0);
        limit.rlim_cur = std::min(bytes, limit.rlim_max);
        REQUIRE(prlimit(process.id(), RLIMIT_FSIZE, &limit, nullptr) == 0);
    }

    Process process;
    std::string url;
    Address address;
};

inline std::string post_head(std::size_t length, std::string_view more = "") {
    return fmt::format("POST /info HTTP/1.1\r\nHost: x\r\nContent-Length: {}\r\n{}\r\n", length,
                       more);
}

inline constexpr std::string_view get_health = "GET /health HTTP/1.1\r\nHost: x\r\n\r\n";

// Any thread may use one.
class Client {
public:
    explicit Client(const Address& address) : socket(BlockingSocket::connect(address, ample)) {}

    // Such as "200 success"; "closed" if there is none. It throws if the server only stays silent.
    std::string reply() {
        std::string body;
        while (true) {
            const http::Event event = parser_.next(unread_);
            if (event == http::Event::body) body += parser_.body();
            if (event == http::Event::end) return fmt::format("{} {}", parser_.head().status, body);
            if (event == http::Event::need_more && !read()) return "closed";
        }
    }

    // False if the server has closed.
    bool send(std::string_view bytes) {
        return unless_closed([&] { socket.write_all(bytes); });
    }
    std::string ask(std::string_view request) { return send(request) ? reply() : "closed"; }
    std::string post(const std::string& body) { return ask(post_head(body.size()) + body); }

    BlockingSocket socket;

private:
    template <class Call>
    static bool unless_closed(Call call) {
        try {
            call();
            return true;
        } catch (const std::system_error& error) {
            if (error.code() == std::errc::timed_out) throw;
            return false;
        }
    }
    bool read() {
        unless_closed([&] { unread_ = {buffer_.data(), socket.read(buffer_)}; });
        return !unread_.empty();
    }

    http::ResponseParser parser_;
    std::array<char, 4096> buffer_{};
    std::string_view unread_;
};

inline std::multiset<std::string> lines_of(const std::filesystem::path& file) {
    std::multiset<std::string> lines;
    std::istringstream text(read_file(file));
    for (std::string line; std::getline(text, line);) lines.insert(line);
    return lines;
}

}  // namespace weft::test
