#include <weft/url.hpp>

#include <fmt/format.h>
#include <uriparser/Uri.h>

#include <cctype>
#include <charconv>

#include <weft/strings.hpp>

namespace weft {
namespace {

constexpr auto npos = std::string_view::npos;

// Its parts point into the text that it was parsed from.
struct Uri : UriUriA {
    Uri() : UriUriA{} {}
    explicit Uri(const std::string& text) : Uri() {
        if (uriParseSingleUriA(this, text.c_str(), nullptr) != URI_SUCCESS) {
            throw UrlError("not a valid URL: check its host and port");
        }
    }
    Uri(const Uri&) = delete;
    Uri& operator=(const Uri&) = delete;
    ~Uri() { uriFreeUriMembersA(this); }
};

std::string_view text_of(const UriTextRangeA& range) {
    return {range.first, range.afterLast};
}

bool starts_with_escape(std::string_view text) {
    return text.size() >= 3 && text[0] == '%' &&
           std::isxdigit(static_cast<unsigned char>(text[1])) != 0 &&
           std::isxdigit(static_cast<unsigned char>(text[2])) != 0;
}

// Where the path starts. Only before it may brackets stand, around an IPv6 address.
std::size_t path_start(std::string_view text) {
    const auto slashes = text.find_first_of("/?");
    if (slashes == npos || !text.substr(slashes).starts_with("//")) return 0;
    return text.find_first_of("/?", slashes + 2);
}

// uriparser takes RFC 3986 and nothing else, so encode what a browser would, and drop the fragment.
std::string encoded(std::string_view text) {
    if (text.size() > Url::max_length) throw UrlError("the URL is longer than 64 KiB");
    text = trimmed(text.substr(0, text.find('#')));
    const auto path = path_start(text);
    std::string result;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const auto byte = static_cast<unsigned char>(text[i]);
        if (byte < ' ') throw UrlError("the URL holds a tab or another control character");
        const bool plain = (byte < 0x80 && std::isalnum(byte) != 0) ||
                           std::string_view("-._~:/?@!$&'()*+,;=").find(text[i]) != npos ||
                           (i < path && (byte == '[' || byte == ']'));
        if (plain || starts_with_escape(text.substr(i))) {
            result += text[i];
        } else {
            result += fmt::format("%{:02X}", byte);
        }
    }
    return result;
}

std::uint16_t default_port(bool secure) {
    return secure ? 443 : 80;
}

std::uint16_t port_from(std::string_view digits) {
    std::uint16_t port = 0;
    std::from_chars(digits.data(), digits.data() + digits.size(), port);
    if (port == 0) throw UrlError("the port must be from 1 to 65535");
    return port;
}

Url split(const Uri& uri) {
    const auto scheme = lower(text_of(uri.scheme));
    if (scheme != "http" && scheme != "https") {
        throw UrlError("only http and https URLs can be downloaded");
    }
    if (uri.userInfo.first != nullptr) {
        throw UrlError("a user name or password in a URL is not supported");
    }
    if (uri.hostData.ipFuture.first != nullptr) {
        throw UrlError("only an IPv6 address may stand in brackets");
    }
    Url url{.secure = scheme == "https", .host = lower(text_of(uri.hostText))};
    if (url.host.empty()) throw UrlError("the URL names no host");
    if (url.host.find('%') != npos) {
        throw UrlError("a host name must be ASCII with no spaces; other scripts have an xn-- form");
    }
    const auto port = text_of(uri.portText);
    url.port = port.empty() ? default_port(url.secure) : port_from(port);
    for (const auto* segment = uri.pathHead; segment != nullptr; segment = segment->next) {
        url.target.append("/").append(text_of(segment->text));
    }
    if (url.target.empty()) url.target = "/";
    if (uri.query.first != nullptr) url.target.append("?").append(text_of(uri.query));
    return url;
}

// Joining also removes "." and ".." from the path.
Url join(const Uri& base, const Uri& reference) {
    Uri joined;
    if (uriAddBaseUriA(&joined, &reference, &base) != URI_SUCCESS)
        throw UrlError("not a valid URL");
    return split(joined);
}

}  // namespace

Url Url::parse(std::string_view text) {
    const auto strict = encoded(text);
    const auto colon = strict.find(':');
    if (colon == npos || strict.compare(colon, 3, "://") != 0 ||
        std::isalpha(static_cast<unsigned char>(strict[0])) == 0) {
        throw UrlError("a URL must start with http:// or https://");
    }
    const Uri uri(strict);
    return join(uri, uri);
}

Url Url::resolve(std::string_view reference) const {
    const auto base = text();
    const auto strict = encoded(reference);
    return join(Uri(base), Uri(strict));
}

std::string Url::authority() const {
    auto name = host.find(':') == npos ? host : "[" + host + "]";
    return port == default_port(secure) ? name : fmt::format("{}:{}", name, port);
}

std::string Url::origin() const {
    return (secure ? "https://" : "http://") + authority();
}

std::string Url::last_segment() const {
    auto segment = target.substr(0, target.find('?'));
    segment.erase(0, segment.rfind('/') + 1);
    const char* end = uriUnescapeInPlaceExA(segment.data(), URI_FALSE, URI_BR_DONT_TOUCH);
    segment.resize(static_cast<std::size_t>(end - segment.data()));
    return segment;
}

}  // namespace weft
