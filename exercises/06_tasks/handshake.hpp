// A client and a server agree on a protocol and exchange a greeting. Each message is a promise.
#pragma once

#include <string>

#include <weft/promise.hpp>
#include <weft/task.hpp>

struct Messages {
    weft::Promise<int> protocol;          // from the server
    weft::Promise<std::string> name;      // from the client
    weft::Promise<std::string> greeting;  // from the server
};

inline weft::Coro<> server(Messages& messages) {
    messages.protocol.set_value(2);
    const std::string name = co_await messages.name.future();
    messages.greeting.set_value("hello, " + name);
}

inline weft::Coro<std::string> client(Messages& messages, std::string name) {
    const int protocol = co_await messages.protocol.future();
    messages.name.set_value(name);
    const std::string greeting = co_await messages.greeting.future();
    co_return greeting + " (protocol " + std::to_string(protocol) + ")";
}

inline weft::Coro<std::string> handshake(std::string name) {
    Messages messages;
    // exercise 06.9
    // Read a hang report (debug)
    //
    // The handshake never finishes. Run the check, and read the report before you read the code:
    // who waits, on which line, and who was meant to wake them? Then mend `handshake`. The client
    // and the server are right.
    //
    //     ./weft check 06.9      ./weft hint 06.9
    auto serving = server(messages);
    auto asking = weft::spawn(client(messages, name));
    const std::string greeting = co_await asking;
    co_await serving;
    co_return greeting;
    // exercise end
}
