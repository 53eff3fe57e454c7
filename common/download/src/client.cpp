#include <weft/download/client.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <system_error>

namespace weft::download {
namespace {

using http::Event;

bool is_redirect(int status) {
    return status == 301 || status == 302 || status == 303 || status == 307 || status == 308;
}

// 206 is only a part of the file, and we never ask for one.
bool brings_file(int status) {
    return status / 100 == 2 && status != 206;
}

bool is_time_out(const std::exception& error) {
    const auto* system = dynamic_cast<const std::system_error*>(&error);
    return system != nullptr && system->code() == std::errc::timed_out;
}

// Reads past an unwanted body, but does not wait for it: a new connection is the surer way on.
bool skip_body(Connection& connection) {
    try {
        auto event = Event::body;
        while (event == Event::body) event = connection.next();
        return event == Event::end;
    } catch (const std::runtime_error&) {
        return false;
    }
}

}  // namespace

std::string_view name_of(Action action) {
    constexpr std::array names{"connect", "send", "receive", "close", "disk", "stop"};
    return names.at(static_cast<std::size_t>(action));
}

Client::Client(Batch& batch) : batch_(batch) {}

Client::~Client() {
    if (download_) batch_.drop(download_->transfer);
}

Step Client::next() {
    while (true) {
        try {
            if (const auto step = choose()) return step_ = *step;
        } catch (const tls::Error& error) {
            fail(error.what());
        }
    }
}

// The most urgent thing to do; nothing if it has changed the state, and must be asked again.
std::optional<Step> Client::choose() {
    for (std::size_t socket = 0; socket < slots_.size(); ++socket) {
        const Slot& slot = slots_[socket];
        if (!slot.closing) continue;
        const std::string& goodbye = slot.connection->outgoing;
        if (!slot.connected || goodbye.empty()) return Step{Action::close, socket};
        return Step{.action = Action::send, .socket = socket, .bytes = goodbye};
    }
    if (list_ended_) return Step{Action::stop};
    if (!download_ || download_->ended || unwritten_.size() >= write_size) {
        return Step{Action::use_disk};
    }
    if (asked_ == nullptr) {
        send_request();
        return std::nullopt;
    }
    const auto socket = static_cast<std::size_t>(asked_ - slots_.data());
    if (!asked_->connected) return Step{Action::connect, socket, &download_->url};
    if (const std::string& bytes = asked_->connection->outgoing; !bytes.empty()) {
        return Step{.action = Action::send, .socket = socket, .bytes = bytes};
    }
    if (!buffer_) buffer_ = std::make_unique_for_overwrite<std::array<char, read_size>>();
    return Step{.action = Action::receive, .socket = socket, .buffer = *buffer_};
}

// On the connection that is open to that server, or else a new one. If there is no room for that,
// it only starts to close an old one.
void Client::send_request() {
    const Url& url = download_->url;
    auto* slot = std::ranges::find_if(
        slots_, [&](const Slot& open) { return open.connection && open.connection->serves(url); });
    if (slot == slots_.end()) {
        slot = std::ranges::find_if(slots_, [](const Slot& free) { return !free.connection; });
        if (slot == slots_.end()) return retire(slots_[evictions_++ % slots_.size()]);
        slot->connection.emplace(url, url.secure ? &batch_.trust() : nullptr);
    }
    asked_ = slot;
    slot->connection->ask(url);
}

void Client::succeeded(std::size_t received) {
    Slot& slot = slots_[step_.socket];
    if (step_.action == Action::connect) slot.connected = true;
    if (step_.action == Action::send) slot.connection->outgoing.clear();
    if (step_.action == Action::close) slot = Slot{};
    if (step_.action != Action::receive) return;
    try {
        read_response(received);
    } catch (const std::runtime_error& error) {
        failed(error);
    }
}

void Client::failed(const std::exception& error) {
    // use_disk keeps the errors of one file to itself, so this one is the whole batch's.
    if (step_.action == Action::use_disk) throw std::runtime_error(error.what());
    if (Slot& slot = slots_[step_.socket]; slot.closing) return slot.connection->outgoing.clear();
    if (is_time_out(error)) {
        const std::chrono::duration<double> limit = batch_.settings().silence;
        return fail(fmt::format("timed out: the server was silent for {:g} s", limit.count()));
    }
    // The next try is on a new connection, which cannot be stale, so there is only one.
    if (asked_ != nullptr && asked_->connection->may_be_stale()) return let_go(false);
    fail(error.what());
}

void Client::read_response(std::size_t size) {
    Connection& connection = *asked_->connection;
    const http::Parser& response = connection.response();
    connection.receive(*buffer_, size);
    while (asked_ != nullptr) {
        switch (connection.next()) {
            case Event::need_more:
                return;
            case Event::head:
                act_on_status(response.head());
                break;
            case Event::body:
                unwritten_ += response.body();
                download_->transfer->received += response.body().size();
                break;
            case Event::end:
                download_->ended = true;
                let_go(connection.is_reusable());
                break;
        }
    }
}

void Client::act_on_status(const http::Head& head) {
    if (brings_file(head.status)) {
        download_->transfer->expected = head.content_length.value_or(0);
        return;
    }
    Connection& connection = *asked_->connection;
    // Some servers say 408 as they close an idle connection.
    if (head.status == 408 && connection.is_reused()) return let_go(false);
    let_go(head.status != 101 && skip_body(connection) && connection.is_reusable());
    if (is_redirect(head.status)) return follow(head);
    fail("the server answered " + http::status_text(head.status));
}

void Client::follow(const http::Head& head) {
    const auto location = head.field("Location").value_or("");
    if (location.empty()) return fail("the server redirected without saying where to");
    if (download_->redirects == max_redirects) {
        return fail(fmt::format("more than {} redirects", max_redirects));
    }
    try {
        download_->url = download_->url.resolve(location);
        ++download_->redirects;
    } catch (const UrlError& error) {
        fail(fmt::format("cannot follow the redirect: {}", error.what()));
    }
}

void Client::let_go(bool reusable) {
    if (asked_ != nullptr && !reusable) retire(*asked_);
    asked_ = nullptr;
}

void Client::retire(Slot& slot) {
    if (!slot.connection || slot.closing) return;
    slot.closing = true;
    slot.connection->close();
}

void Client::fail(std::string cause) {
    let_go(false);
    if (download_->redirects > 0) cause += " (redirected to " + download_->url.text() + ")";
    download_->error = std::move(cause);
    download_->ended = true;
}

void Client::use_disk() {
    if (download_) {
        try {
            NewFile& file = download_->transfer->file;
            if (download_->error.empty()) file.append(unwritten_);
            if (download_->error.empty() && download_->ended) file.publish();
        } catch (const std::runtime_error& error) {
            fail(error.what());
        }
        unwritten_.clear();
        if (!download_->ended) return;
        const Download ended = std::move(*download_);
        download_.reset();
        batch_.finish(ended.transfer, ended.error);
    }
    if (const auto transfer = batch_.take()) {
        download_ = Download{*transfer, (*transfer)->url};
    } else {
        list_ended_ = true;
        for (Slot& slot : slots_) retire(slot);
    }
}

}  // namespace weft::download
