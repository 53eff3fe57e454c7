// An http or https URL, split into what a client needs. uriparser does the parsing.
#pragma once

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

namespace weft {

// Says what is wrong with a URL. It does not repeat the URL, which may hold control characters.
struct UrlError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// Every member is printable ASCII with no spaces, so it is safe in a request and on a terminal.
struct Url {
    static constexpr std::size_t max_length = std::size_t{64} << 10;

    bool secure = false;  // https
    std::string host;     // in lower case; an IPv6 address has no brackets
    std::uint16_t port = 0;
    std::string target;  // the path and the query, percent-encoded

    // Takes a URL as people paste it: spaces, any script, `HTTP://`, a fragment.
    static Url parse(std::string_view text);

    // Where a link on this page, or a redirect from it, leads.
    [[nodiscard]] Url resolve(std::string_view reference) const;

    [[nodiscard]] std::string authority() const;  // as in a Host header
    [[nodiscard]] std::string origin() const;     // scheme and authority
    [[nodiscard]] std::string text() const { return origin() + target; }

    // The last part of the path, decoded. It may hold any byte, including '/'.
    [[nodiscard]] std::string last_segment() const;

    bool operator==(const Url&) const = default;
};

}  // namespace weft
