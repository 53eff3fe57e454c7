#include "virtual_kernel.hpp"

#include <fcntl.h>

#include <cerrno>

namespace weft::test {

using Kind = Request::Kind;

// As in the real kernel, the lowest free number is used again at once. These are far above any real
// descriptor, so a stray system call on one fails.
int VirtualKernel::add(Open open) {
    int fd = 1 << 30;
    while (open_.contains(fd)) ++fd;
    open_.emplace(fd, std::move(open));
    return fd;
}

int VirtualKernel::open_socket(int /*family*/) {
    if (dice_.trouble()) throw_system_error(EMFILE, "socket");
    return add({});
}

int VirtualKernel::open_listener(const Address& address) {
    const std::uint16_t port = address.port() != 0 ? address.port() : next_port_++;
    return add({.port = port, .listening = true});
}

Address VirtualKernel::address_of(int socket) {
    return Address::loopback(open_.at(socket).port);
}

void VirtualKernel::shut_down(int socket, int how) {
    Open& open = open_.at(socket);
    open.listening = false;
    for (const End& unaccepted : std::exchange(open.backlog, {})) reset(unaccepted);
    if (open.end.out) open.end.out->ended = true;
    if (open.end.in && how == SHUT_RDWR) open.end.in->ignored = true;
}

// As in TCP, to close with bytes unread resets the connection.
void VirtualKernel::close(int fd) {
    const End& end = open_.at(fd).end;
    if (end.in && !end.in->bytes.empty()) reset(end);
    shut_down(fd, SHUT_RDWR);
    open_.erase(fd);
}

void VirtualKernel::reset(const End& end) {
    end.in->reset = end.out->reset = true;
}

// Using a descriptor that is not open throws, which ends the test: a real one might be a
// stranger's.
long VirtualKernel::perform(const Request& request) {
    if (request.kind == Kind::open) return open_file(request);
    Open& open = open_.at(request.fd);
    switch (request.kind) {
        case Kind::connect:
            return connect(
                open, Address(static_cast<const sockaddr*>(request.data), request.size).port());
        case Kind::accept:
            return accept(open);
        case Kind::receive:
            return receive(open.end, request);
        case Kind::send:
            return send(open.end, request);
        default:
            return use_file(open, request);
    }
}

long VirtualKernel::connect(Open& socket, std::uint16_t port) {
    if (dice_.trouble()) return -EHOSTUNREACH;
    for (auto& [fd, listener] : open_) {
        if (!listener.listening || listener.port != port) continue;
        for (auto* stream : {&socket.end.in, &socket.end.out}) {
            *stream = std::make_shared<Stream>();
            (*stream)->capacity = std::size_t{128} << dice_.below(6);
        }
        listener.backlog.push_back({.in = socket.end.out, .out = socket.end.in});
        return 0;
    }
    return -ECONNREFUSED;
}

long VirtualKernel::accept(Open& listener) {
    if (!listener.listening) return -EINVAL;
    if (listener.backlog.empty()) return -EAGAIN;
    if (dice_.trouble()) return -EMFILE;
    const End end = listener.backlog.front();
    listener.backlog.pop_front();
    if (!dice_.trouble()) return add({.end = end, .port = listener.port});
    reset(end);
    // The errors of a waiting connection, after which accept(2) says to try again.
    const std::array errors{ECONNABORTED, ENETDOWN,     EPROTO,     ENOPROTOOPT, EHOSTDOWN,
                            ENONET,       EHOSTUNREACH, EOPNOTSUPP, ENETUNREACH};
    return -errors[dice_.below(errors.size())];
}

long VirtualKernel::receive(const End& end, const Request& request) {
    Stream& stream = *end.in;
    if (!stream.bytes.empty() && dice_.trouble()) reset(end);
    if (stream.reset) return -ECONNRESET;
    if (stream.bytes.empty()) return stream.ended || stream.ignored ? 0 : -EAGAIN;
    const std::size_t count = dice_.part_of(std::min(request.size, stream.bytes.size()));
    stream.bytes.copy(static_cast<char*>(const_cast<void*>(request.data)), count);
    stream.bytes.erase(0, count);
    return static_cast<long>(count);
}

long VirtualKernel::send(const End& end, const Request& request) {
    Stream& stream = *end.out;
    if (stream.reset) return -ECONNRESET;
    if (stream.ended || stream.ignored) return -EPIPE;
    const std::size_t room = stream.capacity - stream.bytes.size();
    if (room == 0) return -EAGAIN;
    const std::size_t count = dice_.part_of(std::min(request.size, room));
    stream.bytes.append(static_cast<const char*>(request.data), count);
    return static_cast<long>(count);
}

long VirtualKernel::open_file(const Request& request) {
    const std::string path = static_cast<const char*>(request.data);
    if ((request.size & O_CREAT) == 0 && !files_.contains(path)) return -ENOENT;
    if ((request.size & O_TRUNC) != 0) file(path).content.clear();
    return add({.file = &file(path), .appends = (request.size & O_APPEND) != 0});
}

long VirtualKernel::use_file(Open& open, const Request& request) {
    std::string& content = open.file->content;
    if (dice_.trouble()) return request.kind == Kind::write ? -ENOSPC : -EIO;
    if (request.kind == Kind::sync) {
        open.file->durable = content;
        return 0;
    }
    std::size_t at = request.offset >= 0 ? request.offset : open.position;
    std::size_t count = dice_.part_of(request.size);
    if (request.kind == Kind::write) {
        if (open.appends) at = content.size();
        content.resize(std::max(content.size(), at + count));
        content.replace(at, count, static_cast<const char*>(request.data), count);
    } else {
        char* buffer = static_cast<char*>(const_cast<void*>(request.data));
        count = at < content.size() ? content.copy(buffer, count, at) : 0;
    }
    if (request.offset < 0) open.position = at + count;
    return static_cast<long>(count);
}

}  // namespace weft::test
