#include <fmt/core.h>

#include <array>

#include <weft/blocking_socket.hpp>

void read_once(weft::BlockingSocket& socket) {
    std::array<char, 4> buffer{};
    const std::size_t size = socket.read(buffer);
    fmt::print("{}\n", size == 0 ? "end" : std::string_view(buffer.data(), size));
}

int main() {
    // Two stream sockets, joined to each other inside the kernel.
    std::array<int, 2> ends{};
    weft::checked(socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()), "socketpair");
    weft::BlockingSocket reader{weft::Fd(ends[0])};
    {
        weft::BlockingSocket writer{weft::Fd(ends[1])};
        writer.write_all("ab");
        read_once(reader);
        writer.write_all("cde");
        writer.write_all("fgh");
        read_once(reader);
    }
    read_once(reader);
    read_once(reader);
}
