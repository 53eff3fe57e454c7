#include <weft/info/session.hpp>

#include <fmt/format.h>

namespace weft::info {
namespace {

// Keeps a small allocation for the next request, and gives a large one back.
template <class Container>
void shrink_if_large(Container& container) {
    if (container.capacity() * sizeof(container[0]) > 4096) container.shrink_to_fit();
}

void check_size(std::uint64_t body_size) {
    if (body_size > largest_body) throw http::Error("the body is larger than 16 MiB", 413);
}

}  // namespace

std::span<char> Session::buffer() {
    output_.clear();
    if (phase() == Phase::idle) {
        large_buffer_.reset();
        shrink_if_large(output_);
        shrink_if_large(due_);
    } else if (filled_buffer_ && !large_buffer_) {
        large_buffer_ = std::make_unique<decltype(large_buffer_)::element_type>();
    }
    if (large_buffer_) return *large_buffer_;
    return small_buffer_;
}

void Session::receive(std::size_t count) {
    if (count == 0) {
        if (phase() == Phase::head || phase() == Phase::body) {
            refuse(400, "the request was cut short");
        }
        progress_.phase = Phase::over;
        return;
    }
    filled_buffer_ = count == small_buffer_.size();
    // All at once, with space for the read that ends it, since growing by doubling would overshoot.
    if (room_needed() > 0) bodies_.reserve(room_needed() + small_body);
    try {
        parse({large_buffer_ ? large_buffer_->data() : small_buffer_.data(), count});
    } catch (const http::Error& error) {
        refuse(error.status, error.what());
    }
}

void Session::time_out() {
    if (phase() == Phase::head || phase() == Phase::body) {
        refuse(408, "the request came too slowly");
    } else {
        progress_.phase = Phase::over;
    }
}

void Session::parse(std::string_view bytes) {
    while (phase() != Phase::draining) {
        switch (parser_.next(bytes)) {
            case http::Event::need_more:
                if (phase() == Phase::idle && parser_.in_message()) progress_.phase = Phase::head;
                return;
            case http::Event::head:
                on_head();
                break;
            case http::Event::body:
                on_body(parser_.body());
                break;
            case http::Event::end:
                on_end();
                break;
        }
    }
}

Session::Reply Session::route(const http::Head& head) {
    const std::string_view path = head.path();
    const std::string_view method = head.method;
    if (path == "/health") {
        if (method == "GET" || method == "HEAD") return {.text = "ok"};
        return {.status = 405, .text = "use GET", .allow = "GET, HEAD"};
    }
    if (path == "/info") {
        if (method == "POST") return {.text = "success", .is_record = true};
        return {.status = 405, .text = "use POST", .allow = "POST"};
    }
    return {.status = 404, .text = "not found"};
}

void Session::on_head() {
    const http::Head& head = parser_.head();
    progress_.phase = Phase::body;
    reply_ = route(head);
    reply_.without_body = std::string_view(head.method) == "HEAD";
    reply_.old_client = head.version < 11;
    check_size(head.content_length.value_or(0));
    if (!head.expects_continue) return;
    if (reply_.status == 200) {
        due_.push_back({.status = 100});
    } else {
        end_with(reply_);  // there is no telling whether the body will now be sent
    }
}

void Session::on_body(std::string_view piece) {
    progress_.body_bytes += piece.size();
    check_size(progress_.body_bytes);
    if (reply_.is_record) bodies_.append(piece);
}

void Session::on_end() {
    if (reply_.is_record) {
        bodies_.push_back('\n');
        whole_bytes_ = bodies_.size();
        ++record_count_;
    }
    progress_ = {.requests = progress_.requests + 1};
    if (parser_.head().keep_alive) {
        due_.push_back(reply_);
    } else {
        end_with(reply_);
    }
    reply_ = {};
}

void Session::refuse(int status, std::string_view cause) {
    refusal_ = cause;
    const bool to_head = parser_.in_message() && parser_.head().method == "HEAD";
    end_with({.status = status, .text = refusal_, .without_body = to_head});
}

void Session::end_with(Reply reply) {
    reply.last = true;
    due_.push_back(reply);
    bodies_.resize(whole_bytes_);
    progress_.phase = Phase::draining;
}

void Session::say_goodbye() {
    if (due_.empty() || due_.back().last || due_.back().status == 100) return;
    const Reply reply = due_.back();
    due_.pop_back();
    end_with(reply);
}

std::size_t Session::room_needed() const {
    if (phase() != Phase::body || !reply_.is_record || progress_.body_bytes <= small_body) return 0;
    return parser_.head().content_length.value_or(largest_body);
}

std::string_view Session::take_replies(bool stored) {
    output_.clear();
    if (due_.empty()) return {};
    for (Reply& reply : due_) {
        if (reply.is_record && !stored) {
            reply.status = 500;
            reply.text = "fail";
        }
        render(reply);
    }
    due_.clear();
    bodies_.erase(0, whole_bytes_);
    shrink_if_large(bodies_);
    whole_bytes_ = record_count_ = 0;
    return output_;
}

void Session::render(const Reply& reply) {
    if (reply.status == 100) {
        output_ += "HTTP/1.1 100 Continue\r\n\r\n";
        return;
    }
    output_.append("HTTP/1.1 ").append(fmt::format_int(reply.status).c_str()).append(" ");
    output_.append(http::reason_phrase(reply.status)).append("\r\nDate: ").append(http::date());
    if (!reply.allow.empty()) output_.append("\r\nAllow: ").append(reply.allow);
    if (reply.last) {
        output_ += "\r\nConnection: close";
    } else if (reply.old_client) {
        output_ += "\r\nConnection: keep-alive";
    }
    output_ += "\r\nContent-Type: text/plain\r\nContent-Length: ";
    output_.append(fmt::format_int(reply.text.size()).c_str()).append("\r\n\r\n");
    if (!reply.without_body) output_ += reply.text;
}

}  // namespace weft::info
