// Runs the real weft-download, and serves it whatever bytes a test wants.
#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include <support/catch.hpp>
#include <support/files.hpp>
#include <weft/blocking_socket.hpp>
#include <weft/process.hpp>

namespace weft::test {

using Files = std::map<std::string, std::string>;  // name to content
using Words = std::vector<std::string>;

// Everything under `folder`, hidden or not.
Files files_in(const std::filesystem::path& folder);

// Those that can run here; the others are named as skipped.
const Words& download_stages();

// Keeps what it saves in `folder`/out.
struct Downloader {
    [[nodiscard]] Command command(const Words& arguments) const;
    Finished run(const Words& arguments) const;
    [[nodiscard]] Files saved() const { return files_in(folder / "out"); }

    std::string stage = "blocking";
    ScratchFolder folder;
};

// A whole response, with its length.
std::string reply(std::string_view body, std::string_view status = "200 OK",
                  std::string_view fields = "");
std::string redirect(std::string_view location, std::string_view status = "302 Found");

// Calls a script for each request, on a thread for each connection.
class ScriptedServer {
public:
    struct Request {
        std::string target;
        int earlier = 0;  // requests on this connection
        BlockingSocket& socket;
    };
    enum class Then : std::uint8_t { keep_open, hang_up, reset };
    struct Answer {
        std::string bytes;
        Then then = Then::keep_open;
    };
    using Script = std::function<Answer(const Request&)>;

    explicit ScriptedServer(Script script, const Address& address = Address::loopback());
    explicit ScriptedServer(std::map<std::string, Answer> by_target);
    ScriptedServer(const ScriptedServer&) = delete;
    ~ScriptedServer();

    [[nodiscard]] Address address() const { return listener_.address(); }
    [[nodiscard]] std::string url(std::string_view target) const;
    [[nodiscard]] int connections() const { return connections_; }
    [[nodiscard]] int requests() const { return requests_; }

private:
    void accept_all();
    void serve(BlockingSocket socket);

    Script script_;
    BlockingListener listener_;
    std::atomic<int> connections_ = 0;
    std::atomic<int> requests_ = 0;
    std::jthread acceptor_;
};

}  // namespace weft::test
