#include <weft/demo_server.hpp>

#include <fmt/format.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/socket.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <charconv>
#include <map>
#include <optional>
#include <span>
#include <thread>

#include <weft/http.hpp>
#include <weft/posix.hpp>

namespace weft {
namespace {

using Clock = std::chrono::steady_clock;
using Deadlines = std::multimap<Clock::time_point, int>;  // to the socket whose answer is then due
using posix::checked;
using std::chrono::milliseconds;

constexpr std::string_view delay_query = "?delay=";
constexpr std::string_view missing_path = "/missing.txt";

// It reads a request, waits, writes the answer, and starts again.
struct Client {
    posix::Fd socket;
    http::RequestParser parser;
    std::string unparsed;
    std::optional<Deadlines::iterator> deadline;  // while it waits
    std::string answer;
    std::string_view unsent;  // the rest of the answer, while it writes
};

std::string numbered_lines(std::size_t size) {
    std::string text;
    for (int line = 1; text.size() < size; ++line) text += fmt::format("line {}\n", line);
    text.resize(size);
    return text;
}

std::string response(const http::Head& request, std::string_view file) {
    const bool found = request.path() != missing_path;
    const std::string_view body = found ? file : std::string_view();
    return fmt::format(
        "HTTP/1.1 {}\r\nDate: {}\r\nContent-Type: text/plain\r\nContent-Length: {}\r\n\r\n{}",
        http::status_text(found ? 200 : 404), http::date(), body.size(),
        request.method == "HEAD" ? std::string_view() : body);
}

}  // namespace

class DemoServer::Service {
public:
    explicit Service(DemoServerOptions options)
        : body(numbered_lines(options.size)), options_(options) {
        posix::raise_file_limit();
        listener.listen();
        watch(EPOLL_CTL_ADD, stop_.get(), EPOLLIN);
        watch(EPOLL_CTL_ADD, listener.socket.get(), EPOLLIN);
        thread_ = std::thread([this] { serve(); });
    }

    ~Service() {
        ::eventfd_write(stop_.get(), 1);
        thread_.join();
    }

    const posix::LoopbackPort listener;
    const std::string body;
    std::atomic<std::size_t> connections = 0;
    std::atomic<std::size_t> requests = 0;
    std::atomic<std::size_t> waiting = 0;
    std::atomic<std::size_t> most_waiting = 0;

private:
    void serve() {
        std::array<epoll_event, 256> events{};
        while (true) {
            const int count = ::epoll_wait(epoll_.get(), events.data(), events.size(), patience());
            for (const auto& event : std::span(events).first(std::max(count, 0))) {
                const int socket = event.data.fd;
                if (socket == stop_.get()) return;
                if (socket == listener.socket.get()) {
                    accept_all();
                } else {
                    advance(socket);
                }
            }
            answer_due();
        }
    }

    // Milliseconds until the next answer is due, or -1 if none is.
    [[nodiscard]] int patience() const {
        if (deadlines_.empty()) return -1;
        const auto left = std::chrono::ceil<milliseconds>(deadlines_.begin()->first - Clock::now());
        return static_cast<int>(std::clamp<milliseconds::rep>(left.count(), 0, 60'000));
    }

    void accept_all() {
        while (true) {
            const int socket =
                ::accept4(listener.socket.get(), nullptr, nullptr, SOCK_NONBLOCK | SOCK_CLOEXEC);
            if (socket < 0) break;
            ++connections;
            clients_[socket].socket = posix::Fd(socket);
            watch(EPOLL_CTL_ADD, socket, EPOLLIN | EPOLLOUT | EPOLLET);
        }
        // Out of descriptors, the listener stays ready, and this thread would spin.
        if (errno == EMFILE || errno == ENFILE) std::this_thread::sleep_for(milliseconds{1});
    }

    void advance(int socket) {
        Client& client = clients_.at(socket);
        try {
            if (receive(client) && answer_and_parse(client)) return;
        } catch (const http::Error&) {  // it is dropped below
        }
        stop_waiting(client);
        // A child that is being started may hold the socket too, and closing would not unwatch it.
        watch(EPOLL_CTL_DEL, socket, 0);
        clients_.erase(socket);
    }

    // False if the client has gone, or sends far more than it reads.
    bool receive(Client& client) {
        while (client.unparsed.size() <= 16 * http::max_head_size) {
            const auto size = ::recv(client.socket.get(), buffer_.data(), buffer_.size(), 0);
            if (size <= 0) return size < 0 && errno == EAGAIN;
            client.unparsed.append(buffer_.data(), static_cast<std::size_t>(size));
        }
        return false;
    }

    // False if the connection is finished.
    bool answer_and_parse(Client& client) {
        if (client.deadline) return true;
        while (!client.unsent.empty()) {
            const auto size = ::send(client.socket.get(), client.unsent.data(),
                                     client.unsent.size(), MSG_NOSIGNAL);
            if (size < 0) return errno == EAGAIN;
            client.unsent.remove_prefix(static_cast<std::size_t>(size));
            if (client.unsent.empty() && !client.parser.head().keep_alive) return false;
        }
        std::string_view input = client.unparsed;
        auto event = http::Event::head;
        while (event == http::Event::head || event == http::Event::body) {
            event = client.parser.next(input);
        }
        client.unparsed.erase(0, client.unparsed.size() - input.size());
        if (event == http::Event::end) start_waiting(client);
        return true;
    }

    void start_waiting(Client& client) {
        const auto due = Clock::now() + delay_of(client.parser.head().target);
        client.deadline = deadlines_.emplace(due, client.socket.get());
        waiting = deadlines_.size();
        most_waiting = std::max(most_waiting.load(), deadlines_.size());
        ++requests;
        released_ = released_ || deadlines_.size() == options_.release_at;
    }

    void stop_waiting(Client& client) {
        if (client.deadline) deadlines_.erase(*client.deadline);
        client.deadline.reset();
        waiting = deadlines_.size();
    }

    [[nodiscard]] milliseconds delay_of(std::string_view target) const {
        const auto query = target.find(delay_query);
        if (query == std::string_view::npos) return options_.delay;
        int delay = 0;
        std::from_chars(target.data() + query + delay_query.size(), target.data() + target.size(),
                        delay);
        return milliseconds{delay};
    }

    void answer_due() {
        const auto now = Clock::now();
        while (!deadlines_.empty() && (released_ || deadlines_.begin()->first <= now)) {
            const int socket = deadlines_.begin()->second;
            Client& client = clients_.at(socket);
            stop_waiting(client);
            client.answer = response(client.parser.head(), body);
            client.unsent = client.answer;
            advance(socket);
        }
    }

    void watch(int change, int descriptor, std::uint32_t events) {
        epoll_event event{.events = events, .data = {.fd = descriptor}};
        checked(::epoll_ctl(epoll_.get(), change, descriptor, &event), "epoll_ctl");
    }

    const DemoServerOptions options_;
    const posix::Fd epoll_{checked(::epoll_create1(EPOLL_CLOEXEC), "epoll_create1")};
    const posix::Fd stop_{checked(::eventfd(0, EFD_CLOEXEC), "eventfd")};
    std::map<int, Client> clients_;
    Deadlines deadlines_;
    bool released_ = false;
    std::array<char, 4096> buffer_{};
    std::thread thread_;
};

DemoServer::DemoServer(DemoServerOptions options) : service_(std::make_unique<Service>(options)) {}
DemoServer::~DemoServer() = default;

std::uint16_t DemoServer::port() const {
    return service_->listener.port;
}

Url DemoServer::url(std::size_t number) const {
    return {.host = "127.0.0.1", .port = port(), .target = fmt::format("/file-{}.txt", number)};
}

Url DemoServer::url(std::size_t number, milliseconds delay) const {
    return url(number).resolve(fmt::format("{}{}", delay_query, delay.count()));
}

std::vector<Url> DemoServer::urls(std::size_t count) const {
    std::vector<Url> all;
    all.reserve(count);
    for (std::size_t number = 1; number <= count; ++number) all.push_back(url(number));
    return all;
}

Url DemoServer::missing_url() const {
    return url().resolve(missing_path);
}

const std::string& DemoServer::body() const {
    return service_->body;
}

std::size_t DemoServer::connections() const {
    return service_->connections;
}

std::size_t DemoServer::requests() const {
    return service_->requests;
}

std::size_t DemoServer::waiting() const {
    return service_->waiting;
}

std::size_t DemoServer::most_waiting() const {
    return service_->most_waiting;
}

}  // namespace weft
