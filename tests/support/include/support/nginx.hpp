// A real nginx on loopback. Check needs_program("nginx") first, and "openssl" for a Certificate.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include <support/files.hpp>
#include <weft/process.hpp>

namespace weft::test {

// A new self-signed certificate and its key, as PEM files.
class Certificate {
public:
    // `names` is like "DNS:localhost,IP:127.0.0.1".
    explicit Certificate(const std::string& names, const std::string& common_name = "weft test");

    [[nodiscard]] std::string file() const { return folder_ / "certificate.pem"; }
    [[nodiscard]] std::string key() const { return folder_ / "key.pem"; }

private:
    ScratchFolder folder_;
};

class Nginx {
public:
    // Serves the files in `root`, with TLS if it has a certificate. `directives` go in its
    // `server`.
    explicit Nginx(const std::filesystem::path& root, const Certificate* certificate = nullptr,
                   std::string_view directives = "");

    // `path` has no leading slash.
    [[nodiscard]] std::string url(std::string_view path, std::string_view host = "127.0.0.1") const;

private:
    ScratchFolder folder_;
    std::string scheme_;
    std::uint16_t port_ = 0;
    std::optional<Process> process_;
};

}  // namespace weft::test
