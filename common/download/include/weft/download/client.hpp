// A batch has a client for each of its --jobs, which downloads one URL after another until none is
// left. A client decides everything and waits for nothing. A driver asks it for the next step, does
// that in the way of its stage, and says how it went:
//
//     for (auto step = client.next(); step.action != Action::stop; step = client.next()) {
//         try {
//             client.succeeded(perform(step));
//         } catch (const std::runtime_error& error) {
//             client.failed(error);
//         }
//     }
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include <weft/download/batch.hpp>
#include <weft/download/connection.hpp>

namespace weft::download {

// The sockets that a client keeps open, so that a list or a redirect can go back and forth between
// servers without connecting again.
inline constexpr std::size_t sockets_per_client = 4;

enum class Action : std::uint8_t {
    connect,   // open the socket to the host and port of `url`
    send,      // write all of `bytes`
    receive,   // read some bytes into `buffer`
    close,     // close the socket, if it is open
    use_disk,  // call Client::use_disk where it may block
    stop,
};

std::string_view name_of(Action action);

struct Step {
    Action action = Action::stop;
    std::size_t socket = 0;  // below sockets_per_client
    const Url* url = nullptr;
    std::string_view bytes;
    std::span<char> buffer;
};

class Client {
public:
    static constexpr int max_redirects = 20;

    explicit Client(Batch& batch);
    Client(const Client&) = delete;
    Client& operator=(const Client&) = delete;
    ~Client();

    Step next();

    // `received` is the count of a receive, and 0 at the end of the stream.
    void succeeded(std::size_t received = 0);

    // A std::system_error of std::errc::timed_out means that the server was silent for too long.
    void failed(const std::exception& error);

    // Writes what has arrived; after the last of it, names the file and takes the next URL. That is
    // one step, so a small file costs an event loop a single trip to another thread.
    void use_disk();

private:
    static constexpr std::size_t read_size = std::size_t{128} << 10;
    static constexpr std::size_t write_size = std::size_t{256} << 10;

    struct Slot {
        std::optional<Connection> connection;
        bool connected = false;
        bool closing = false;
    };

    struct Download {
        Batch::Ticket transfer;
        Url url;  // after the redirects so far
        int redirects = 0;
        bool ended = false;
        std::string error;
    };

    std::optional<Step> choose();
    void send_request();
    void read_response(std::size_t size);
    void act_on_status(const http::Head& head);
    void follow(const http::Head& head);
    void let_go(bool reusable);
    static void retire(Slot& slot);
    void fail(std::string cause);

    Batch& batch_;
    std::array<Slot, sockets_per_client> slots_;
    std::size_t evictions_ = 0;
    Slot* asked_ = nullptr;  // where the response is coming from
    std::optional<Download> download_;
    bool list_ended_ = false;
    Step step_;
    std::unique_ptr<std::array<char, read_size>> buffer_;
    std::string unwritten_;
};

}  // namespace weft::download
