#include <weft/socket.hpp>

#include <system_error>

#include <weft/sleep.hpp>

namespace weft {
namespace {

using Kind = Request::Kind;

}  // namespace

Coro<Socket> Socket::connect(Address address, Delay patience, std::source_location where) {
    Kernel& kernel = IoDriver::current().kernel();
    Socket socket(Descriptor(kernel.open_socket(address.family()), kernel));
    socket.set_timeout(patience);
    const Request request = socket.request(Kind::connect, address.raw(), address.size());
    try {
        co_await socket.descriptor_.operate(request, where);
    } catch (const std::system_error& error) {
        throw_system_error(error.code().value(), "connect to " + address.to_string());
    }
    co_return socket;
}

Coro<std::size_t> Socket::read(std::span<char> buffer, std::source_location where) const {
    if (buffer.empty())
        throw Misuse("a read into an empty buffer would look like the stream's end");
    return descriptor_.operate(request(Kind::receive, buffer.data(), buffer.size()), where);
}

Coro<std::size_t> Socket::write(std::string_view bytes, std::source_location where) const {
    return descriptor_.operate(request(Kind::send, bytes.data(), bytes.size()), where);
}

Coro<> Socket::write_all(std::string_view bytes, std::source_location where) const {
    return descriptor_.operate_on_all(request(Kind::send, bytes.data(), bytes.size()), where);
}

void Socket::finish_sending() const {
    descriptor_.kernel().shut_down(fd(), SHUT_WR);
}

TcpListener::TcpListener(const Address& address) {
    Kernel& kernel = IoDriver::current().kernel();
    descriptor_ = Descriptor(kernel.open_listener(address), kernel);
}

Coro<Socket> TcpListener::accept(std::source_location where) const {
    Kernel& kernel = descriptor_.kernel();
    const Request request{.kind = Kind::accept};
    while (true) {
        int error = 0;
        try {
            const std::size_t fd = co_await descriptor_.operate(request, where);
            co_return Socket(Descriptor(static_cast<int>(fd), kernel));
        } catch (const std::system_error& failure) {
            error = failure.code().value();
            if (!is_shortage(error) && !is_the_clients_fault(error)) throw;
        }
        if (is_shortage(error)) co_await sleep(std::chrono::milliseconds{20});
    }
}

}  // namespace weft
