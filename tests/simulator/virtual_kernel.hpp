// Sockets and files in memory, with the system calls' results, and their bad luck drawn from dice.
#pragma once

#include <deque>
#include <map>
#include <memory>
#include <string>

#include <weft/io_driver.hpp>

#include "dice.hpp"

namespace weft::test {

class VirtualKernel final : public Kernel {
public:
    struct File {
        std::string content;
        std::string durable;  // what a power cut would leave
    };

    explicit VirtualKernel(Dice& dice) : dice_(dice) {}

    int open_socket(int family) override;
    int open_listener(const Address& address) override;
    Address address_of(int socket) override;
    void shut_down(int socket, int how) override;
    void close(int fd) override;

    // As weft::perform: the result, or minus the error; -EAGAIN means "not yet".
    long perform(const Request& request);

    File& file(const std::string& path) { return files_[path]; }
    [[nodiscard]] std::size_t open_count() const { return open_.size(); }

private:
    // One direction of a connection.
    struct Stream {
        std::string bytes;
        std::size_t capacity = 0;
        bool ended = false;    // the writer has finished
        bool ignored = false;  // the reader has gone
        bool reset = false;
    };
    struct End {
        std::shared_ptr<Stream> in;
        std::shared_ptr<Stream> out;
    };
    struct Open {
        End end;
        std::uint16_t port = 0;
        bool listening = false;
        std::deque<End> backlog;
        File* file = nullptr;
        bool appends = false;
        std::size_t position = 0;
    };

    int add(Open open);
    long connect(Open& socket, std::uint16_t port);
    long accept(Open& listener);
    long receive(const End& end, const Request& request);
    long send(const End& end, const Request& request);
    long open_file(const Request& request);
    long use_file(Open& open, const Request& request);
    static void reset(const End& end);

    Dice& dice_;
    std::map<int, Open> open_;
    std::map<std::string, File> files_;
    std::uint16_t next_port_ = 40'000;
};

}  // namespace weft::test
