// A slow web server on loopback, so that the course needs no network. It answers every GET with
// the same body, after a delay. It has one thread of its own, and uses no chapter's code.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include <weft/url.hpp>

namespace weft {

struct DemoServerOptions {
    std::chrono::milliseconds delay{100};  // before each answer
    std::size_t size = 1024;               // of each body

    // If not 0: once this many requests wait together, all are answered and the delays end. With a
    // long delay, that shows that downloads overlap without timing them.
    std::size_t release_at = 0;
};

class DemoServer {
public:
    // Listens on a free port. It also raises the process's limit on open files as far as it may.
    explicit DemoServer(DemoServerOptions options = {});
    DemoServer(const DemoServer&) = delete;
    DemoServer& operator=(const DemoServer&) = delete;
    ~DemoServer();

    [[nodiscard]] std::uint16_t port() const;

    // http://127.0.0.1:PORT/file-NUMBER.txt, with the server's delay or one of its own.
    [[nodiscard]] Url url(std::size_t number = 1) const;
    [[nodiscard]] Url url(std::size_t number, std::chrono::milliseconds delay) const;
    [[nodiscard]] std::vector<Url> urls(std::size_t count) const;

    // A URL that is answered with 404, after the server's delay.
    [[nodiscard]] Url missing_url() const;

    [[nodiscard]] const std::string& body() const;

    [[nodiscard]] std::size_t connections() const;   // accepted so far
    [[nodiscard]] std::size_t requests() const;      // received so far
    [[nodiscard]] std::size_t waiting() const;       // received, and neither answered nor abandoned
    [[nodiscard]] std::size_t most_waiting() const;  // the most that ever waited at once

private:
    class Service;
    std::unique_ptr<Service> service_;
};

}  // namespace weft
