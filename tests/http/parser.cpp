#include <support/catch.hpp>
#include <weft/http_get.hpp>

using namespace weft::http;
using weft::test::has_text;

namespace {

// What a parser makes of `bytes`, given `piece` at a time, as "head[body]" for each message.
std::string transcript(Parser&& parser, std::string_view bytes, std::size_t piece) {
    std::string seen;
    for (std::size_t at = 0; at < bytes.size(); at += piece) {
        const std::string buffer(bytes.substr(at, piece));
        std::string_view input = buffer;
        for (auto event = parser.next(input); event != Event::need_more;
             event = parser.next(input)) {
            const Head& head = parser.head();
            if (event == Event::head) {
                seen += (head.status != 0 ? std::to_string(head.status) : head.target) + "[";
            }
            if (event == Event::body) seen += parser.body();
            if (event == Event::end) seen += "]";
        }
        REQUIRE(input.empty());
    }
    if (parser.end_of_input() == Event::end) seen += "]";
    return seen;
}

int refusal(std::string_view request, std::size_t piece) {
    try {
        transcript(RequestParser(), request, piece);
    } catch (const Error& error) {
        return error.status;
    }
    return 0;
}

Head head_of(std::string_view request) {
    RequestParser parser;
    REQUIRE(parser.next(request) == Event::head);
    return parser.head();
}

constexpr const char* post = "POST / HTTP/1.1\r\nHost: a\r\n";

}  // namespace

TEST_CASE("pipelined requests read the same however they are split") {
    const std::string_view bytes =
        "GET /a HTTP/1.1\r\nHost: a\r\n\r\n"
        "POST /b HTTP/1.1\r\nHost: a\r\nContent-Length: 5\r\n\r\nhello\r\n"
        "POST /c HTTP/1.1\r\nHost: a\r\nTransfer-Encoding: Chunked\r\n\r\n"
        "2;x=y\r\nab\r\nA\r\n0123456789\r\n0\r\nSum: 1\r\n\r\n"
        "POST /d HTTP/1.1\r\nHost: a\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n\r\n"
        "GET /e HTTP/1.0\r\n\r\n";
    for (std::size_t piece = 1; piece <= bytes.size(); ++piece) {
        CHECK(transcript(RequestParser(), bytes, piece) == "/a[]/b[hello]/c[ab0123456789]/d[]/e[]");
    }
}

TEST_CASE("responses read the same however they are split") {
    const std::string_view bytes =
        "HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 103 Early Hints\r\nLink: </a>\r\n\r\n"
        "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n1\r\na\r\n0\r\n\r\n"
        "\r\nHTTP/1.1 204 No Content\r\n\r\n"
        "HTTP/1.0 404 \r\n\r\nto the end";
    for (std::size_t piece = 1; piece <= bytes.size(); ++piece) {
        CHECK(transcript(ResponseParser(), bytes, piece) == "200[a]204[]404[to the end]");
    }
}

TEST_CASE("a request's head says what a server needs to know") {
    const Head head = head_of(
        "POST http://a/info?x HTTP/1.1\r\nhOST: a\r\nExpect: 100-Continue\r\nEmpty:\r\n"
        "Content-Length:  7 \r\nConnection: close\r\n\r\n");
    CHECK(head.method == "POST");
    CHECK(head.path() == "/info");
    CHECK(head.content_length == 7U);
    CHECK(head.expects_continue);
    CHECK_FALSE(head.keep_alive);
    CHECK(head.field("Host") == "a");
    CHECK(head.field("empty") == "");
    CHECK_FALSE(head.field("Hos"));
    CHECK(head_of("GET / HTTP/1.1\r\nHost: a\r\n\r\n").keep_alive);
    CHECK_FALSE(head_of("GET / HTTP/1.0\r\nExpect: 100-continue\r\n\r\n").expects_continue);
}

TEST_CASE("a request whose end is in doubt is refused") {
    const auto [rest, status] = GENERATE(values<std::pair<std::string, int>>({
        {"Content-Length: 1\r\nContent-Length: 2\r\n\r\nab", 400},
        {"Content-Length: +1\r\n\r\na", 400},
        {"Content-Length : 1\r\n\r\na", 400},
        {"Content-Length: 99999999999999999999\r\n\r\n", 400},
        {"Content-Length: 5\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n\r\n", 400},
        {"Transfer-Encoding: chunked\r\nContent-Length: 5\r\n\r\n0\r\n\r\n", 400},
        {"Transfer-Encoding: xchunked\r\nContent-Length: 1\r\n\r\na", 400},
        {"Transfer-Encoding: chunked, gzip\r\n\r\n", 400},
        {"Transfer-Encoding: gzip, chunked\r\n\r\n0\r\n\r\n", 501},
        {"Transfer-Encoding: gzip\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n\r\n", 501},
        {"Transfer-Encoding: chunked\r\n\r\n1\r\nabc0\r\n\r\n", 400},
        {"Transfer-Encoding: chunked\r\n\r\n1;a\nb\r\nc\r\n0\r\n\r\n", 400},
        {"A: 1\nContent-Length: 1\r\n\r\n", 400},
        {"Host: b\r\n\r\n", 400},
        {"Expect: magic\r\n\r\n", 417},
    }));
    CAPTURE(rest);
    CHECK(refusal(post + rest, GENERATE(1, 1000)) == status);
}

TEST_CASE("a request needs a Host and a known version") {
    CHECK(refusal("GET / HTTP/1.1\r\n\r\n", 100) == 400);
    CHECK(refusal("GET / HTTP/2.0\r\nHost: a\r\n\r\n", 100) == 505);
    CHECK(refusal("POST / HTTP/1.0\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n\r\n", 100) == 400);
}

TEST_CASE("a request's Host and target must be well formed") {
    for (const std::string host : {"", "a.b", "a:80", "a:", "10.0.0.1", "[::1]", "[::1]:80"}) {
        CHECK(refusal("GET / HTTP/1.1\r\nHost: " + host + "\r\n\r\n", 100) == 0);
    }
    for (const std::string host : {"a b", "a/b", "u@a", "a:b", "a:1:2", "::1", "[::1"}) {
        CHECK(refusal("GET / HTTP/1.1\r\nHost: " + host + "\r\n\r\n", 100) == 400);
    }
    for (const std::string start : {"GET HTTP://a:1/b", "GET http://a?b", "OPTIONS *"}) {
        CHECK(refusal(start + " HTTP/1.1\r\nHost: a\r\n\r\n", 100) == 0);
    }
    for (const std::string target : {"*", "b", "http:///b", "http://u@a/b", "https://a/b"}) {
        CHECK(refusal("GET " + target + " HTTP/1.1\r\nHost: a\r\n\r\n", 100) == 400);
    }
}

TEST_CASE("a response's head may have bare line feeds, and no space after its status") {
    const std::string_view bytes =
        "HTTP/1.1 100\n\nHTTP/1.1 200\r\nContent-Length: 3\r\n\r\n\na\n"
        "HTTP/1.1 201 OK\nA: b\n c\r\nTransfer-Encoding: chunked\n\n1\r\n\n\r\n0\r\n\r\n"
        "HTTP/1.1 204\r\n\nHTTP/1.0 200 OK\n\n\r\nb\n";
    for (std::size_t piece = 1; piece <= bytes.size(); ++piece) {
        CHECK(transcript(ResponseParser(), bytes, piece) == "200[\na\n]201[\n]204[]200[\r\nb\n]");
    }
    CHECK_THROWS_WITH(transcript(ResponseParser(), "SSH-2.0-x\r\n", 100), has_text("not valid"));
    CHECK_THROWS_WITH(
        transcript(ResponseParser(), "HTTP/1.1 200 " + std::string(70'000, 'x'), 1 << 20),
        has_text("64 KiB"));
}

TEST_CASE("a head may take 64 KiB and no more") {
    const std::size_t piece = GENERATE(7, 4096, 1 << 20);
    const auto request = [](std::size_t size, std::size_t lines) {
        std::string text = post;
        for (std::size_t line = 0; line < lines; ++line) text += "A: b\r\n";
        text += "Fill: ";
        text.resize(size - 4, 'x');
        return text + "\r\n\r\n";
    };
    const std::size_t lines = GENERATE(0, 10'000);
    CHECK(refusal(request(max_head_size, lines), piece) == 0);
    CHECK(refusal(request(max_head_size + 1, lines), piece) == 431);
}

TEST_CASE("nothing outside a body can go on for ever") {
    const std::string chunked = post + std::string("Transfer-Encoding: chunked\r\n\r\n");
    CHECK(refusal(std::string(70'000, '\n'), 4096) == 431);
    // Later versions of Beast refuse this one themselves, before our limit does.
    const auto endless_extension = refusal(chunked + "1;" + std::string(70'000, 'x'), 4096);
    CHECK((endless_extension == 431 || endless_extension == 400));
    CHECK(refusal(chunked + "0\r\nA: " + std::string(70'000, 'x'), 4096) == 431);

    std::string interim;
    while (interim.size() < 70'000) interim += "HTTP/1.1 100 Continue\r\n\r\n";
    CHECK_THROWS_WITH(transcript(ResponseParser(), interim, 4096), has_text("64 KiB"));
}

TEST_CASE("a response is cut short wherever it stops") {
    const std::string whole =
        GENERATE("HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nab",
                 "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n2\r\nab\r\n0\r\n\r\n");
    for (std::size_t size = 1; size < whole.size(); ++size) {
        CHECK_THROWS_WITH(transcript(ResponseParser(), whole.substr(0, size), 100),
                          has_text("cut short"));
    }
}

TEST_CASE("HttpGet gives the body of a 200, and an error for anything else") {
    weft::HttpGet get(weft::Url::parse("http://a:81/b c"));
    CHECK(get.request().starts_with("GET /b%20c HTTP/1.1\r\nHost: a:81\r\n"));
    SECTION("a body that ends with the connection") {
        get.feed("HTTP/1.1 200 OK\r\n\r\nab");
        CHECK_FALSE(get.done());
        get.feed("");
        CHECK(get.done());
        CHECK(get.body() == "ab");
    }
    SECTION("no answer") {
        CHECK_THROWS_WITH(get.feed(""), has_text("without answering"));
    }
    SECTION("another status") {
        CHECK_THROWS_WITH(get.feed("HTTP/1.1 404 Oops\r\n\r\n"), has_text("404 Not Found"));
    }
}
