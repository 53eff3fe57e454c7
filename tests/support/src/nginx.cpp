#include <support/nginx.hpp>

#include <fmt/format.h>

#include <stdexcept>
#include <thread>

#include <weft/posix.hpp>

namespace weft::test {
namespace {

using namespace std::chrono_literals;

// One process, which keeps to its own folder and so needs no privileges.
constexpr std::string_view configuration = R"(
daemon off;
master_process off;
pid nginx.pid;
events {{ worker_connections 1000; }}
http {{
    access_log off;
    client_body_temp_path temp;
    fastcgi_temp_path temp;
    proxy_temp_path temp;
    scgi_temp_path temp;
    uwsgi_temp_path temp;
    server {{
        listen 127.0.0.1:{port} {tls};
        root "{root}";
        {directives}
    }}
}}
)";

}  // namespace

Certificate::Certificate(const std::string& names, const std::string& common_name) {
    const auto made = run_process(
        {{"openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1",
          "-nodes", "-days", "2", "-subj", "/CN=" + common_name, "-addext",
          "subjectAltName=" + names, "-keyout", key(), "-out", file()}});
    if (made.status != 0) throw std::runtime_error("openssl failed: " + made.err);
}

Nginx::Nginx(const std::filesystem::path& root, const Certificate* certificate,
             std::string_view directives)
    : scheme_(certificate != nullptr ? "https" : "http") {
    const posix::LoopbackPort held;  // so that nobody else is given it before nginx listens
    port_ = held.port;
    const auto tls = certificate == nullptr
                         ? ""
                         : fmt::format(R"(ssl; ssl_certificate "{}"; ssl_certificate_key "{}")",
                                       certificate->file(), certificate->key());
    write_file(folder_ / "nginx.conf",
               fmt::format(configuration, fmt::arg("port", port_), fmt::arg("tls", tls),
                           fmt::arg("root", root.string()), fmt::arg("directives", directives)));
    process_.emplace(
        Command{{"nginx", "-p", folder_.path(), "-c", "nginx.conf", "-e", "error.log"}});

    // It writes this file once it listens.
    for (int tries = 0; !exists(folder_ / "nginx.pid"); ++tries) {
        if (tries == 30'000)
            throw std::runtime_error("nginx did not start: " + process_->wait(1s).err);
        std::this_thread::sleep_for(1ms);
    }
}

std::string Nginx::url(std::string_view path, std::string_view host) const {
    return fmt::format("{}://{}:{}/{}", scheme_, host, port_, path);
}

}  // namespace weft::test
