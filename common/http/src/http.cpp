#include <weft/http.hpp>

// Beast 1.74 asserts that a last chunk has five bytes, which valid input split after four has not.
#define BOOST_DISABLE_ASSERTS
#include <boost/beast/http/basic_parser.hpp>
#include <boost/beast/http/status.hpp>

#include <algorithm>
#include <array>
#include <cctype>
#include <ctime>
#include <limits>
#include <utility>

namespace weft::http {

namespace beast = boost::beast;
using beast::error_code;

class Parser::Machine {
public:
    virtual ~Machine() = default;
    virtual Event next(std::string_view& input) = 0;
    virtual Event end_of_input() = 0;

    Head head;
    std::string_view body;
    bool in_message = false;
};

namespace {

constexpr auto npos = std::string_view::npos;

std::string_view view(beast::string_view text) {
    return {text.data(), text.size()};
}

bool same_word(std::string_view a, std::string_view b) {
    return beast::iequals({a.data(), a.size()}, {b.data(), b.size()});
}

// A name or an address, which may be empty, and perhaps a port (RFC 9110, section 7.2).
bool is_host(std::string_view text) {
    if (const auto colon = text.find_last_not_of("0123456789");
        colon != npos && text[colon] == ':') {
        text = text.substr(0, colon);
    }
    const bool literal = text.starts_with('[') && text.ends_with(']');
    if (literal) text = text.substr(1, text.size() - 2);
    return std::ranges::all_of(text, [literal](unsigned char c) {
        return std::isalnum(c) != 0 || (literal && c == ':') ||
               std::string_view("-._~%!$&'()*+,;=").find(static_cast<char>(c)) != npos;
    });
}

// A path, or a whole http URL (RFC 9112, section 3.2). Our servers have no TLS, and so must not
// answer for an https one (RFC 9110, section 7.4).
bool has_valid_target(const Head& head) {
    constexpr std::string_view scheme = "http://";
    std::string_view target = head.target;
    if (target.starts_with('/') || head.method == "CONNECT") return true;
    if (target == "*") return head.method == "OPTIONS";
    if (!same_word(target.substr(0, scheme.size()), scheme)) return false;
    target.remove_prefix(scheme.size());
    const auto host = target.substr(0, target.find_first_of("/?"));
    return !host.empty() && !host.starts_with(':') && is_host(host);
}

// Parses one message into its owner's head and body.
template <bool is_request>
class Message final : public beast::http::basic_parser<is_request> {
public:
    explicit Message(Parser::Machine& owner) : owner_(owner) {
        // Beast's limit on the head starts again at each call, so Messages keeps the count.
        this->header_limit(std::numeric_limits<std::uint32_t>::max());
        this->body_limit(std::numeric_limits<std::uint64_t>::max());
        owner_.head.method.clear();
        owner_.head.fields.clear();
    }

    // Fills in the rest of the head, and checks what Beast leaves to its user.
    void finish_head() {
        Head& head = owner_.head;
        const auto length = this->content_length();
        head.content_length = length ? std::optional(*length) : std::nullopt;
        head.chunked = this->chunked();
        head.keep_alive = this->keep_alive();
        check_codings(head);
        if (is_request) check_request(head);
    }

private:
    void check_codings(const Head& head) const {
        if (codings_ == 0) return;
        if (head.version < 11) throw Error("HTTP/1.0 has no Transfer-Encoding");
        if (codings_ > 1 || !same_word(head.field("Transfer-Encoding").value_or(""), "chunked")) {
            throw Error("the only supported Transfer-Encoding is chunked",
                        head.chunked ? 501 : 400);
        }
    }

    void check_request(Head& head) const {
        if (hosts_ > 1 || (hosts_ == 0 && head.version == 11)) {
            throw Error("a request needs exactly one Host");
        }
        if (!is_host(head.field("Host").value_or(""))) throw Error("the Host is not valid");
        if (!has_valid_target(head)) throw Error("the target must be a path or an http URL");
        head.expects_continue = expects_ && head.version == 11;
        if (head.expects_continue &&
            !same_word(head.field("Expect").value_or(""), "100-continue")) {
            throw Error("the only supported expectation is 100-continue", 417);
        }
    }

    void on_request_impl(beast::http::verb, beast::string_view method, beast::string_view target,
                         int version, error_code&) override {
        owner_.head.method = view(method);
        owner_.head.target = view(target);
        owner_.head.version = version;
    }

    void on_response_impl(int status, beast::string_view, int version, error_code&) override {
        owner_.head.status = status;
        owner_.head.version = version;
    }

    void on_field_impl(beast::http::field field, beast::string_view name, beast::string_view value,
                       error_code&) override {
        if (this->is_header_done()) return;  // a trailer must not pass for a header
        hosts_ += field == beast::http::field::host ? 1 : 0;
        codings_ += field == beast::http::field::transfer_encoding ? 1 : 0;
        expects_ = expects_ || field == beast::http::field::expect;
        std::string& fields = owner_.head.fields;
        fields.append(view(name)).push_back(':');
        fields.append(view(value)).push_back('\n');
    }

    std::size_t on_body_impl(beast::string_view piece, error_code&) override {
        owner_.body = view(piece);
        return piece.size();
    }

    std::size_t on_chunk_body_impl(std::uint64_t, beast::string_view piece,
                                   error_code& error) override {
        return on_body_impl(piece, error);
    }

    void on_header_impl(error_code&) override {}
    void on_body_init_impl(const boost::optional<std::uint64_t>&, error_code&) override {}
    void on_chunk_header_impl(std::uint64_t, beast::string_view, error_code&) override {}
    void on_finish_impl(error_code&) override {}

    // Only later versions of Beast have this one, so it cannot say `override`.
#pragma GCC diagnostic push
#ifdef __clang__
#pragma GCC diagnostic ignored "-Winconsistent-missing-override"
#endif
    [[maybe_unused]] void on_trailer_field_impl(beast::http::field, beast::string_view,
                                                beast::string_view, error_code&) {}
#pragma GCC diagnostic pop

    Parser::Machine& owner_;
    int hosts_ = 0;
    int codings_ = 0;
    bool expects_ = false;
};

// Parses one message after another, and keeps an unfinished line until the rest of it comes.
template <bool is_request>
class Messages final : public Parser::Machine {
public:
    Event next(std::string_view& input) override {
        while (true) {
            if (message_ && message_->is_done()) return end_message();
            if (!in_message) skip_blank_lines(input);
            if (input.empty()) return Event::need_more;
            in_message = true;
            if (!message_) {
                message_.emplace(*this);
                head_offset_ = 0;
            }

            const bool had_head = message_->is_header_done();
            body = {};
            if (is_request || had_head) {
                step(input, *message_);
            } else {
                step_leniently(input, *message_);
            }
            if (!body.empty()) return Event::body;
            if (had_head || !message_->is_header_done()) continue;
            if (is_interim()) {
                message_.reset();  // `head_size_` runs on, so these cannot come for ever
                continue;
            }
            message_->finish_head();
            return Event::head;
        }
    }

    Event end_of_input() override {
        if (!in_message) return Event::need_more;
        if (message_ && message_->is_header_done() &&
            (message_->is_done() || message_->need_eof())) {
            return end_message();
        }
        throw Error(is_request ? "the request was cut short" : "the response was cut short");
    }

private:
    // Some peers send an extra line ending after a body (RFC 9112, sections 2.2 and 9.2).
    void skip_blank_lines(std::string_view& input) {
        const auto blank = std::min(input.find_first_not_of("\r\n"), input.size());
        count_head(blank);
        input.remove_prefix(blank);
    }

    // Lets Beast read a head, a chunk's size line or a piece of body, and never two of them.
    void step(std::string_view& input, Message<is_request>& message) {
        const bool in_head = !message.is_header_done();
        const auto kept = unfinished_.size();
        auto fresh = input;
        if (in_head || message.chunked()) fresh = fresh.substr(0, max_head_size - kept);
        const std::string_view bytes = kept == 0 ? fresh : unfinished_.append(fresh);

        error_code error;
        const auto used = message.put(boost::asio::const_buffer(bytes.data(), bytes.size()), error);
        if (in_head) count_head(used);
        if (error == beast::http::error::need_more) {
            if (bytes.size() - used >= max_head_size) too_long();
            if (kept == 0) unfinished_ = bytes;
            unfinished_.erase(0, used);
            input.remove_prefix(fresh.size());
        } else if (error) {
            refuse(error, bytes);
        } else {
            unfinished_.clear();
            input.remove_prefix(used - kept);
        }
    }

    // Real servers end the lines of a head with a bare LF (RFC 9112, section 2.2), or leave out the
    // space after the status code. Beast takes neither, so it is given what they left out.
    void step_leniently(std::string_view& input, Message<is_request>& message) {
        constexpr auto after_code = std::string_view("HTTP/1.1 200").size();
        const auto text_size = input.find_first_of("\r\n");
        std::string_view piece = input.substr(0, std::max<std::size_t>(text_size, 1));
        if (text_size == 0 && head_offset_ == after_code) {
            piece = " ";
        } else if (piece == "\n" && !after_return_) {
            piece = "\r";
        } else {
            input.remove_prefix(piece.size());
        }
        head_offset_ += piece.size();
        after_return_ = piece == "\r";
        while (!piece.empty()) step(piece, message);
    }

    void count_head(std::size_t bytes) {
        head_size_ += bytes;
        if (head_size_ > max_head_size) too_long();
    }

    [[noreturn]] static void too_long() { throw Error("the headers are longer than 64 KiB", 431); }

    [[noreturn]] static void refuse(const error_code& error, std::string_view bytes) {
        const auto line = bytes.substr(0, bytes.find('\n'));
        const bool other_version = error == beast::http::error::bad_version &&
                                   line.find(" HTTP/") != npos && line.find(" HTTP/1.") == npos;
        throw Error("not valid HTTP/1.1: " + error.message(), other_version ? 505 : 400);
    }

    // 101 is final: what follows it is no longer HTTP.
    [[nodiscard]] bool is_interim() const { return head.status / 100 == 1 && head.status != 101; }

    Event end_message() {
        message_.reset();
        in_message = false;
        head_size_ = 0;
        return Event::end;
    }

    std::optional<Message<is_request>> message_;
    std::string unfinished_;
    std::size_t head_size_ = 0;
    std::size_t head_offset_ = 0;  // how much of this response's head Beast has been given
    bool after_return_ = false;
};

}  // namespace

std::optional<std::string_view> Head::field(std::string_view name) const {
    for (std::string_view rest = fields; !rest.empty();) {
        const auto colon = rest.find(':');
        const auto end = rest.find('\n');
        if (same_word(rest.substr(0, colon), name)) return rest.substr(colon + 1, end - colon - 1);
        rest.remove_prefix(end + 1);
    }
    return std::nullopt;
}

std::string_view Head::path() const {
    const auto path = std::string_view(target).substr(0, target.find('?'));
    const auto scheme = path.starts_with('/') ? npos : path.find("://");
    if (scheme == npos) return path;
    const auto start = path.find('/', scheme + 3);
    return start == npos ? "/" : path.substr(start);
}

Parser::Parser(std::unique_ptr<Machine> machine) : machine_(std::move(machine)) {}
Parser::Parser(Parser&&) noexcept = default;
Parser& Parser::operator=(Parser&&) noexcept = default;
Parser::~Parser() = default;

Event Parser::next(std::string_view& input) {
    return machine_->next(input);
}

Event Parser::end_of_input() {
    return machine_->end_of_input();
}

const Head& Parser::head() const {
    return machine_->head;
}

std::string_view Parser::body() const {
    return machine_->body;
}

bool Parser::in_message() const {
    return machine_->in_message;
}

RequestParser::RequestParser() : Parser(std::make_unique<Messages<true>>()) {}
ResponseParser::ResponseParser() : Parser(std::make_unique<Messages<false>>()) {}

std::string_view reason_phrase(int status) {
    const auto known = beast::http::int_to_status(static_cast<unsigned>(status));
    return known == beast::http::status::unknown ? "" : view(beast::http::obsolete_reason(known));
}

std::string status_text(int status) {
    const auto phrase = reason_phrase(status);
    return std::to_string(status).append(phrase.empty() ? "" : " ").append(phrase);
}

const char* date() {
    thread_local std::time_t made_at = -1;
    thread_local std::array<char, 32> text{};
    if (const std::time_t now = std::time(nullptr); now != made_at) {
        std::tm parts{};
        std::strftime(text.data(), text.size(), "%a, %d %b %Y %T GMT", gmtime_r(&now, &parts));
        made_at = now;
    }
    return text.data();
}

}  // namespace weft::http
