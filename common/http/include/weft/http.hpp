// HTTP/1.1 messages, parsed without any I/O: bytes go in, in pieces of any size, and events come
// out. Beast's basic_parser does the work, in one source file because it is slow to compile.
//
//     while (true) {
//         switch (parser.next(bytes)) {
//             case Event::need_more: bytes = read_some(); break;
//             case Event::head: look_at(parser.head()); break;
//             case Event::body: keep(parser.body()); break;
//             case Event::end: answer(); break;  // `bytes` now starts the next message
//         }
//     }
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace weft::http {

// The most that a head may take, and also a chunk's size line, or the trailers.
inline constexpr std::size_t max_head_size = std::size_t{64} << 10;

// The peer broke the protocol. Nothing more can be read from that connection.
struct Error : std::runtime_error {
    explicit Error(const std::string& cause, int answer = 400)
        : std::runtime_error(cause), status(answer) {}

    int status;  // what a server should answer before it closes: 400, 417, 431, 501 or 505
};

// What comes before the body.
struct Head {
    std::string method;  // of a request
    std::string target;  // of a request
    int status = 0;      // of a response
    int version = 11;    // 10 or 11

    std::optional<std::uint64_t> content_length;
    bool chunked = false;
    bool keep_alive = false;        // another message may follow on this connection
    bool expects_continue = false;  // the client waits for "100 Continue" before it sends the body

    std::string fields;  // "name:value\n" for each, so that a parser reuses one allocation

    // The first field of that name, in any letter case.
    [[nodiscard]] std::optional<std::string_view> field(std::string_view name) const;

    // The target without its query, and without the scheme and host of an absolute one.
    [[nodiscard]] std::string_view path() const;
};

// Each message gives `head`, any number of `body`, then `end`.
enum class Event : std::uint8_t { need_more, head, body, end };

// Reads the messages of one connection, one after another. It puts no limit on a body.
class Parser {
public:
    Parser(Parser&&) noexcept;
    Parser& operator=(Parser&&) noexcept;
    ~Parser();

    // Takes bytes from the front of `input`, up to the next event. After `need_more` all are
    // taken, and the caller may reuse its buffer. Throws Error.
    Event next(std::string_view& input);

    // The peer has closed. Gives `end` if that ends a body, and `need_more` if no message had
    // begun. Throws Error if one is cut short.
    Event end_of_input();

    // Valid from `head` until the next message begins. Before `head`, and after an Error, only its
    // method is: that is empty until the request line has been read.
    [[nodiscard]] const Head& head() const;

    // After `body`: the piece just read, which is a part of that call's input.
    [[nodiscard]] std::string_view body() const;

    // Whether a message has begun and not yet ended.
    [[nodiscard]] bool in_message() const;

    class Machine;

protected:
    explicit Parser(std::unique_ptr<Machine> machine);

private:
    std::unique_ptr<Machine> machine_;
};

// Refuses any request whose end two servers might place differently (RFC 9112, section 6.3).
struct RequestParser : Parser {
    RequestParser();
};

// For the responses to GET and POST. It passes over interim (1xx) responses.
struct ResponseParser : Parser {
    ResponseParser();
};

// Such as "Not Found"; empty for a status that has no standard phrase.
std::string_view reason_phrase(int status);

// Such as "404 Not Found".
std::string status_text(int status);

// The time now, for the Date that a server must send (RFC 9110, section 6.6.1). The text is made
// once a second, and is valid until this thread's next call.
const char* date();

}  // namespace weft::http
