#include <weft/tls.hpp>

#include <openssl/err.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>

#include <system_error>

// OpenSSL keeps its errors in a queue of the thread, and SSL_get_error needs that queue to be empty
// before the call that it explains. A session may move between threads, so each call clears it.

// OpenSSL shares a trusted certificate between threads through atomics of its own. ThreadSanitizer
// cannot see those in a library built without it, but does see its calls to malloc and memcmp.
// Only those calls are passed over. Without the sanitizer, nothing calls this.
extern "C" const char* __tsan_default_suppressions() {
    return "called_from_lib:libcrypto.so\ncalled_from_lib:libssl.so\n";
}

namespace weft::tls {
namespace {

std::string first_error() {
    const auto code = ERR_get_error();
    ERR_clear_error();
    if (ERR_SYSTEM_ERROR(code)) return std::generic_category().message(ERR_GET_REASON(code));
    const char* reason = ERR_reason_error_string(code);
    return reason != nullptr ? reason : "unknown error";
}

void require(bool succeeded, const std::string& failure = "cannot set up TLS") {
    if (!succeeded) throw Error(failure + ": " + first_error());
}

}  // namespace

Trust::Trust(const std::string& file) : context_(SSL_CTX_new(TLS_client_method()), SSL_CTX_free) {
    SSL_CTX* context = context_.get();
    require(context != nullptr);
    ERR_clear_error();
    SSL_CTX_set_verify(context, SSL_VERIFY_PEER, nullptr);
    SSL_CTX_set_options(context, SSL_OP_NO_RENEGOTIATION);
    require(SSL_CTX_set_min_proto_version(context, TLS1_2_VERSION) == 1);
    if (file.empty()) {
        require(SSL_CTX_set_default_verify_paths(context) == 1);
    } else {
        require(SSL_CTX_load_verify_file(context, file.c_str()) == 1,
                "cannot read PEM certificates from " + file);
        // What the user names is trusted even if it is not a root, as with curl.
        X509_VERIFY_PARAM_set_flags(SSL_CTX_get0_param(context), X509_V_FLAG_PARTIAL_CHAIN);
    }
}

Session::Session(const Trust& trust, const std::string& host)
    : ssl_(SSL_new(trust.context_.get()), SSL_free) {
    SSL* ssl = ssl_.get();
    require(ssl != nullptr);
    SSL_set_bio(ssl, BIO_new(BIO_s_mem()), BIO_new(BIO_s_mem()));
    require(SSL_get_rbio(ssl) != nullptr && SSL_get_wbio(ssl) != nullptr);
    SSL_set_connect_state(ssl);

    // The server is told a name, never an address, and without a final dot (RFC 6066, section 3).
    if (X509_VERIFY_PARAM_set1_ip_asc(SSL_get0_param(ssl), host.c_str()) != 1) {
        const auto name = host.substr(0, host.find_last_not_of('.') + 1);
        // To OpenSSL, no name means "check nothing", and a leading dot "any name under this one".
        if (name.empty() || name.starts_with('.')) throw Error("not a valid host name");
        // Only the certificate's alternative names count, not its CN (RFC 9110, section 4.3.4).
        SSL_set_hostflags(
            ssl, X509_CHECK_FLAG_NO_PARTIAL_WILDCARDS | X509_CHECK_FLAG_NEVER_CHECK_SUBJECT);
        require(X509_VERIFY_PARAM_set1_host(SSL_get0_param(ssl), name.data(), name.size()) == 1);
        require(SSL_set_tlsext_host_name(ssl, name.c_str()) == 1);
    }
}

void Session::write(std::string_view text) {
    unsent_ += text;
    write_unsent();
}

void Session::write_unsent() {
    if (unsent_.empty()) return;
    ERR_clear_error();
    int result = SSL_do_handshake(ssl_.get());
    std::size_t written = 0;
    if (result == 1) result = SSL_write_ex(ssl_.get(), unsent_.data(), unsent_.size(), &written);
    unsent_.erase(0, written);
    check(result);
}

void Session::receive(std::string_view bytes) {
    std::size_t written = 0;
    require(bytes.empty() ||
            BIO_write_ex(SSL_get_rbio(ssl_.get()), bytes.data(), bytes.size(), &written) == 1);
}

std::size_t Session::read(std::span<char> buffer) {
    write_unsent();
    ERR_clear_error();
    std::size_t size = 0;
    check(SSL_read_ex(ssl_.get(), buffer.data(), buffer.size(), &size));
    return size;
}

void Session::close() {
    // The manual forbids a shutdown after a fatal error.
    if (!failed_ && SSL_is_init_finished(ssl_.get()) == 1) SSL_shutdown(ssl_.get());
    ERR_clear_error();
}

void Session::take_output(std::string& output) {
    BIO* bio = SSL_get_wbio(ssl_.get());
    const auto size = BIO_ctrl_pending(bio);
    if (size == 0) return;
    output.resize(output.size() + size);
    std::size_t taken = 0;
    require(BIO_read_ex(bio, output.data() + output.size() - size, size, &taken) == 1);
}

bool Session::closed_by_peer() const {
    return (SSL_get_shutdown(ssl_.get()) & SSL_RECEIVED_SHUTDOWN) != 0 && !failed_;
}

void Session::check(int result) {
    if (result == 1) return;
    const int kind = SSL_get_error(ssl_.get(), result);
    if (kind == SSL_ERROR_WANT_READ || kind == SSL_ERROR_ZERO_RETURN) return;
    failed_ = true;
    const auto cause = first_error();
    const long verdict = SSL_get_verify_result(ssl_.get());
    if (verdict == X509_V_OK) throw Error("TLS failed: " + cause);
    throw Error(std::string("the server's certificate is refused: ") +
                X509_verify_cert_error_string(verdict));
}

}  // namespace weft::tls
