// The downloader against real servers.
#include <fmt/format.h>

#include <random>

#include <support/nginx.hpp>
#include <support/skip.hpp>

#include "harness.hpp"

using namespace std::chrono_literals;
using namespace weft;
using namespace weft::test;

namespace {

// Files of random bytes: an empty one, a large one, and the rest up to 20 KB.
struct Site {
    explicit Site(int count) {
        std::mt19937 random(1);
        for (int i = 0; i < count; ++i) {
            std::string content(i < 2 ? i * 1'500'000 : random() % 20'000, '\0');
            for (char& byte : content) byte = static_cast<char>(random());
            const auto name = fmt::format("{} 파일.bin", i);
            write_file(folder / name, content);
            files[name] = std::move(content);
        }
    }

    void check_download(const std::string& stage, const std::string& base, Words flags = {}) const {
        const Downloader downloader{stage};
        for (const auto& file : files) flags.push_back(base + file.first);
        const auto run = downloader.run(flags);
        CHECK(run.status == 0);
        CHECK_THAT(run.out, has_text(fmt::format("\n{} files, ", files.size())));
        CAPTURE(stage);
        CHECK((downloader.saved() == files));
    }

    ScratchFolder folder;
    Files files;
};

// Answers twice through TLS with a body that has no length, and closes TLS only the first time.
constexpr const char* closing_server = R"(
import socket, ssl, sys
context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
context.load_cert_chain(sys.argv[1], sys.argv[2])
listener = socket.create_server(("127.0.0.1", 0))
print(listener.getsockname()[1], flush=True)
for proper in True, False:
    client = context.wrap_socket(listener.accept()[0], server_side=True)
    client.recv(4096)
    client.sendall(b"HTTP/1.1 200 OK\r\n\r\nbody")
    (client.unwrap() if proper else client).close()
)";

}  // namespace

TEST_CASE("every stage downloads 200 files from nginx, byte for byte") {
    if (!needs_program("nginx")) return;
    const Site site(200);
    const Nginx nginx(site.folder.path());
    for (const auto& stage : download_stages()) site.check_download(stage, nginx.url(""));
}

TEST_CASE("every stage downloads from nginx through TLS, by way of a redirect") {
    if (!needs_program("nginx") || !needs_program("openssl")) return;
    const Site site(30);
    const Certificate certificate("DNS:localhost,IP:127.0.0.1");
    // The first closes each connection after three requests; the second wants to hear its name.
    const Nginx old(site.folder.path(), &certificate,
                    "ssl_protocols TLSv1.2; keepalive_requests 3;");
    const Nginx secure(site.folder.path(), &certificate,
                       "ssl_protocols TLSv1.3; if ($ssl_server_name != localhost) { return 421; }");
    const Nginx plain(site.folder.path(), nullptr,
                      fmt::format("return 301 {}$request_uri;", secure.url(".", "localhost")));
    const Words flags{"--cacert", certificate.file(), "--jobs", "4"};
    for (const auto& stage : download_stages()) site.check_download(stage, plain.url(""), flags);
    site.check_download("work-stealing", old.url(""), flags);
}

TEST_CASE("a certificate from a stranger, or for another name, is refused") {
    if (!needs_program("nginx") || !needs_program("openssl")) return;
    const Site site(1);
    const Certificate certificate("DNS:other.test");
    const Certificate stranger("DNS:other.test");
    const Nginx nginx(site.folder.path(), &certificate);
    const auto refusal = [&](const std::string& stage, std::string_view host, Words flags) {
        const Downloader downloader{stage};
        flags.push_back(nginx.url(site.files.begin()->first, host));
        const auto run = downloader.run(flags);
        CHECK(run.status == 1);
        CHECK(downloader.saved().empty());
        return run.err;
    };
    for (const auto& stage : download_stages()) {
        CHECK_THAT(refusal(stage, "localhost", {"--cacert", stranger.file()}),
                   has_text("certificate is refused: self-signed"));
        CHECK_THAT(refusal(stage, "localhost", {"--cacert", certificate.file()}),
                   has_text("hostname mismatch"));
    }
    CHECK_THAT(refusal("blocking", "127.0.0.1", {"--cacert", certificate.file()}),
               has_text("IP address mismatch"));
    CHECK_THAT(refusal("blocking", "localhost", {}),
               has_text("certificate is refused: self-signed"));
}

TEST_CASE("a certificate that has the host's name only as its CN is refused") {
    if (!needs_program("nginx") || !needs_program("openssl")) return;
    const Site site(1);
    const Certificate certificate("IP:127.0.0.1", "localhost");
    const Nginx nginx(site.folder.path(), &certificate);
    const Downloader downloader;
    const auto url = nginx.url(site.files.begin()->first, "localhost");
    CHECK_THAT(downloader.run({"--cacert", certificate.file(), url}).err,
               has_text("hostname mismatch"));
    CHECK(downloader.saved().empty());
}

TEST_CASE("a body without a length is whole only if the server closes TLS") {
    if (!needs_program("python3") || !needs_program("openssl")) return;
    const Certificate certificate("IP:127.0.0.1");
    Process python({{"python3", "-c", closing_server, certificate.file(), certificate.key()}});
    const auto base = "https://127.0.0.1:" + python.read_line(60s).value();
    const Downloader downloader;
    const auto run = downloader.run({"--cacert", certificate.file(), base + "/a", base + "/b"});
    CHECK_THAT(run.err, has_text("/b: the response may be cut short"));
    CHECK(downloader.saved() == Files{{"a", "body"}});
}

TEST_CASE("every stage downloads from Python's http.server") {
    if (!needs_program("python3")) return;
    const Site site(10);
    Process python({{"python3", "-u", "-m", "http.server", "--bind", "127.0.0.1", "0"},
                    {},
                    site.folder.path()});
    const auto greeting = python.read_line(60s).value();
    const auto start = greeting.find("http://");
    const auto base = greeting.substr(start, greeting.find(')') - start);
    // Its queue of connections holds five.
    for (const auto& stage : download_stages()) site.check_download(stage, base, {"--jobs", "4"});
}
