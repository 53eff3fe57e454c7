#include <weft/download/batch.hpp>

#include <weft/download/text.hpp>

namespace weft::download {

Transfer::Transfer(Url from, Folder& folder)
    : url(std::move(from)), file(folder, file_name(url)), label(file.name()) {}

Batch::Batch(Settings settings, UrlList list, Report report)
    : settings_(std::move(settings)),
      report_(std::move(report)),
      trust_(settings_.certificates.empty() ? std::optional<tls::Trust>()
                                            : tls::Trust(settings_.certificates)),
      folder_(settings_.folder, settings_.overwrite),
      list_(std::move(list)) {}

Progress Batch::progress() const {
    const std::scoped_lock lock(progress_mutex_);
    Progress progress = totals_;
    for (const Transfer& transfer : transfers_) {
        progress.under_way.push_back({transfer.label, transfer.received, transfer.expected});
    }
    return progress;
}

const tls::Trust& Batch::trust() {
    const std::scoped_lock lock(trust_mutex_);
    return trust_ ? *trust_ : trust_.emplace("");
}

std::optional<Batch::Ticket> Batch::take() {
    const std::scoped_lock list_lock(list_mutex_);
    while (auto entry = list_.next()) {
        if (!entry->url) {
            record({.source = entry->place, .error = entry->error});
            continue;
        }
        if (entry->url->secure) trust();  // here, where waiting for the disk holds up no socket
        std::list<Transfer> taken;
        const auto ticket = taken.emplace(taken.end(), std::move(*entry->url), folder_);
        const std::scoped_lock lock(progress_mutex_);
        transfers_.splice(transfers_.end(), taken);
        return ticket;
    }
    return std::nullopt;
}

void Batch::finish(Ticket ticket, const std::string& error) {
    const Result result{ticket->url.text(), error, ticket->file.name(), ticket->received};
    drop(ticket);
    record(result);
}

void Batch::drop(Ticket ticket) {
    std::list<Transfer> dropped;  // outlives the lock, since removing a part file takes time
    const std::scoped_lock lock(progress_mutex_);
    dropped.splice(dropped.end(), transfers_, ticket);
}

void Batch::record(const Result& result) {
    {
        const std::scoped_lock lock(progress_mutex_);
        ++(result.error.empty() ? totals_.saved : totals_.failed);
        if (result.error.empty()) totals_.bytes += result.size;
    }
    const std::scoped_lock lock(report_mutex_);
    report_(result);
}

}  // namespace weft::download
