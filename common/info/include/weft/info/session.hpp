// The HTTP side of one connection to the /info server, with no I/O and no timer. A server does:
//
//     session.receive(read(session.buffer()));
//     const bool stored = session.record_count() == 0 || store(session.records());
//     write(session.take_replies(stored));
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <weft/http.hpp>

namespace weft::info {

inline constexpr std::size_t largest_body = std::size_t{16} << 20;
// A body up to this size needs no room set aside for it.
inline constexpr std::size_t small_body = std::size_t{64} << 10;

enum class Phase : std::uint8_t {
    idle,  // between requests
    head,
    body,
    // The last reply is made, but the client may still be sending. Closing a socket that has unread
    // bytes resets the connection, and a reset can destroy that reply. So they are read and
    // dropped.
    draining,
    over,
};

struct Progress {
    Phase phase = Phase::idle;
    std::uint64_t requests = 0;  // how many have come in whole
    std::size_t body_bytes = 0;  // of the one that is coming in
};

class Session {
public:
    // Where the next read goes. It is small, unless the last read filled it.
    std::span<char> buffer();
    // That read gave `count` bytes; 0 means that the client has finished sending.
    void receive(std::size_t count);
    // That read took too long.
    void time_out();

    // The bodies that have come in whole and are not yet answered, each with its newline.
    [[nodiscard]] std::string_view records() const { return {bodies_.data(), whole_bytes_}; }
    [[nodiscard]] std::size_t record_count() const { return record_count_; }

    // Makes the replies that are due the last of this connection. With none due, it does nothing.
    void say_goodbye();
    // The replies that are due, valid until the next call of buffer. It forgets the records.
    std::string_view take_replies(bool stored);

    // How large the body that is coming in may grow, once it is no longer small; otherwise 0.
    [[nodiscard]] std::size_t room_needed() const;

    [[nodiscard]] const Progress& progress() const { return progress_; }
    [[nodiscard]] Phase phase() const { return progress_.phase; }
    // Whether to stop now would cut a request or its reply short.
    [[nodiscard]] bool busy() const { return phase() != Phase::idle && phase() != Phase::over; }

private:
    struct Reply {
        int status = 200;
        std::string_view text;
        std::string_view allow;  // the methods, for a 405
        bool is_record = false;  // it becomes a 500 if the record is not stored
        bool without_body = false;
        bool old_client = false;  // HTTP/1.0 must be told that the connection stays open
        bool last = false;
    };

    static Reply route(const http::Head& head);
    void parse(std::string_view bytes);
    void on_head();
    void on_body(std::string_view piece);
    void on_end();
    void refuse(int status, std::string_view cause);
    void end_with(Reply reply);
    void render(const Reply& reply);

    http::RequestParser parser_;
    Progress progress_;
    Reply reply_;  // to the request that is coming in
    std::vector<Reply> due_;
    std::string bodies_;  // the records, and then a part of the next
    std::size_t whole_bytes_ = 0;
    std::size_t record_count_ = 0;
    std::string refusal_;
    std::string output_;

    bool filled_buffer_ = false;
    std::unique_ptr<std::array<char, small_body / 2>> large_buffer_;
    std::array<char, 1024> small_buffer_{};
};

}  // namespace weft::info
