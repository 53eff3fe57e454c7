#include <support/catch.hpp>
#include <weft/url.hpp>

using weft::Url;
using weft::test::has_text;
using Pair = std::pair<std::string, std::string>;

TEST_CASE("a URL is taken as people paste it") {
    const auto [pasted, meant] = GENERATE(values<Pair>({
        {"HTTP://Example.COM", "http://example.com/"},
        {" \thttps://a:443/x y.txt \r\n", "https://a/x%20y.txt"},
        {"http://a:8080/한글?q=한#top", "http://a:8080/%ED%95%9C%EA%B8%80?q=%ED%95%9C"},
        {"http://a/100%/a%2Fb/[1]|", "http://a/100%25/a%2Fb/%5B1%5D%7C"},
        {"http://[::1]:81/a/../b/./c/", "http://[::1]:81/b/c/"},
        {"http://a?x[]=1", "http://a/?x%5B%5D=1"},
        {"http://a:/b//c # note", "http://a/b//c"},
    }));
    CHECK(Url::parse(pasted).text() == meant);
}

TEST_CASE("a bad URL is refused with its cause") {
    const auto [text, cause] = GENERATE(values<Pair>({
        {"", "must start with http"},
        {"example.com/a", "must start with http"},
        {"example.com:80/a", "must start with http"},
        {"ftp://a/b", "only http and https"},
        {"http:///b", "no host"},
        {"http://a:65536/", "port"},
        {"http://a:0/", "port"},
        {"http://a:x/", "port"},
        {"http://me:secret@a/", "password"},
        {"http://a b/", "host name"},
        {"http://a/b\r\nEvil: 1", "control character"},
        {"http://a/" + std::string(70'000, 'x'), "64 KiB"},
    }));
    CHECK_THROWS_WITH(Url::parse(text), has_text(cause));
}

TEST_CASE("a reference is resolved against its base") {
    const auto [reference, meant] = GENERATE(values<Pair>({
        {"g", "http://a/b/c/g"},
        {"../../../g h", "http://a/g%20h"},
        {"/g?u=http://x/[", "http://a/g?u=http://x/%5B"},
        {"//[::1]:8/g", "http://[::1]:8/g"},
        {"?y", "http://a/b/c/d?y"},
        {"#s", "http://a/b/c/d?q"},
        {"HTTPS://z", "https://z/"},
    }));
    CHECK(Url::parse("http://a/b/c/d?q").resolve(reference).text() == meant);
}

TEST_CASE("the last segment is decoded, and has no query") {
    CHECK(Url::parse("http://a/b/c%2Fd+한?x=/y").last_segment() == "c/d+한");
    CHECK(Url::parse("http://a/b%00c").last_segment() == std::string("b\0c", 3));
    CHECK(Url::parse("http://a/b/").last_segment().empty());
}

TEST_CASE("an address of an unknown IP version is not taken for a host name") {
    CHECK_THROWS_AS(weft::Url::parse("http://[v1.example.com]/"), weft::UrlError);
}
