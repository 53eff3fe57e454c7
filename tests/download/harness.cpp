#include "harness.hpp"

#include <fmt/format.h>

#include <support/skip.hpp>
#include <weft/http.hpp>
#include <weft/stages.hpp>
#include <weft/uring_driver.hpp>

namespace weft::test {

Files files_in(const std::filesystem::path& folder) {
    Files files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
        if (entry.is_regular_file())
            files[entry.path().lexically_relative(folder)] = read_file(entry);
    }
    return files;
}

const Words& download_stages() {
    static const Words stages = [] {
        Words usable = all_stages();
        try {
            make_runtime("proactor-uring");
        } catch (const UringRefused&) {
            if (!needs(false, "io_uring")) std::erase(usable, "proactor-uring");
        }
        return usable;
    }();
    return stages;
}

Command Downloader::command(const Words& arguments) const {
    Command command{
        {built_program("weft-download"), "--stage", stage, "--out", "out"}, {}, folder.path()};
    command.arguments.insert(command.arguments.end(), arguments.begin(), arguments.end());
    return command;
}

Finished Downloader::run(const Words& arguments) const {
    auto finished = run_process(command(arguments));
    UNSCOPED_INFO(stage << " said: " << finished.err);
    return finished;
}

std::string reply(std::string_view body, std::string_view status, std::string_view fields) {
    return fmt::format("HTTP/1.1 {}\r\n{}Content-Length: {}\r\n\r\n{}", status, fields, body.size(),
                       body);
}

std::string redirect(std::string_view location, std::string_view status) {
    return reply("moved", status, fmt::format("Location: {}\r\n", location));
}

ScriptedServer::ScriptedServer(Script script, const Address& address)
    : script_(std::move(script)), listener_(address), acceptor_([this] { accept_all(); }) {}

ScriptedServer::ScriptedServer(std::map<std::string, Answer> by_target)
    : ScriptedServer([answers = std::move(by_target)](const Request& request) {
          const auto found = answers.find(request.target);
          return found != answers.end() ? found->second : Answer{reply("no", "404 Not Found")};
      }) {}

ScriptedServer::~ScriptedServer() {
    ::shutdown(listener_.fd(), SHUT_RDWR);
}

std::string ScriptedServer::url(std::string_view target) const {
    return fmt::format("http://{}{}", address().to_string(), target);
}

void ScriptedServer::accept_all() {
    std::vector<std::jthread> threads;
    try {
        while (true) {
            auto socket = listener_.accept();
            ++connections_;
            threads.emplace_back(&ScriptedServer::serve, this, std::move(socket));
        }
    } catch (const std::system_error&) {
        return;  // the listener was shut down
    }
}

void ScriptedServer::serve(BlockingSocket socket) try {
    http::RequestParser parser;
    std::array<char, 4096> buffer{};
    std::string_view input;
    for (int earlier = 0;;) {
        const auto event = parser.next(input);
        if (event == http::Event::need_more) {
            input = {buffer.data(), socket.read(buffer)};
            if (input.empty()) return;
        }
        if (event != http::Event::end) continue;
        ++requests_;
        const Answer answer = script_({parser.head().target, earlier++, socket});
        socket.write_all(answer.bytes);
        if (answer.then == Then::reset) {
            const linger at_once{1, 0};
            ::setsockopt(socket.fd(), SOL_SOCKET, SO_LINGER, &at_once, sizeof at_once);
        }
        if (answer.then != Then::keep_open) return;
    }
} catch (const std::runtime_error&) {
    return;  // the client has gone, or does not speak HTTP
}

}  // namespace weft::test
