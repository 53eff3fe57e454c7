// One run of the downloader: what its clients share. Any thread may use it.
#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <list>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include <weft/download/folder.hpp>
#include <weft/download/url_list.hpp>
#include <weft/tls.hpp>

namespace weft::download {

struct Settings {
    std::string folder = ".";
    bool overwrite = false;
    int jobs = 16;                                                // downloads at a time
    std::chrono::nanoseconds silence = std::chrono::seconds{30};  // after which one fails
    std::string certificates;                                     // a PEM file; empty: the system's
};

// How one entry of the list ended.
struct Result {
    std::string source;  // the URL, or the place of a bad one
    std::string error;   // empty if it was saved
    std::string name;    // of the file
    std::uint64_t size = 0;
};

struct Progress {
    struct Bar {
        std::string name;
        std::uint64_t received = 0;
        std::uint64_t expected = 0;  // 0 if the server has not said
    };

    std::size_t saved = 0;
    std::size_t failed = 0;
    std::uint64_t bytes = 0;  // in the files that were saved
    std::vector<Bar> under_way;
};

// A download under way. It belongs to one client; others only read its label and its counts.
struct Transfer {
    Transfer(Url from, Folder& folder);

    const Url url;
    NewFile file;
    const std::string label;
    std::atomic<std::uint64_t> received = 0;
    std::atomic<std::uint64_t> expected = 0;
};

class Batch {
public:
    using Report = std::function<void(const Result&)>;
    using Ticket = std::list<Transfer>::iterator;

    // `report` is called once for each entry, from any thread, but never from two at once.
    Batch(Settings settings, UrlList list, Report report);

    [[nodiscard]] const Settings& settings() const { return settings_; }
    [[nodiscard]] Progress progress() const;
    [[nodiscard]] bool list_may_stall() const { return list_.may_stall(); }
    const tls::Trust& trust();
    void abandon() { folder_.abandon(); }

    // Begins the next download, if one is left. Names are given out in the order of the list.
    std::optional<Ticket> take();

    // Ends it, as saved if there is no error.
    void finish(Ticket ticket, const std::string& error);

    // Ends it without a result, because its client was cancelled.
    void drop(Ticket ticket);

private:
    void record(const Result& result);

    const Settings settings_;
    const Report report_;
    std::mutex report_mutex_;

    std::mutex trust_mutex_;
    std::optional<tls::Trust> trust_;  // the system's is slow to load, so only https loads it

    Folder folder_;

    std::mutex list_mutex_;  // apart from the next, because reading a pipe can take any time
    UrlList list_;

    mutable std::mutex progress_mutex_;
    Progress totals_;
    std::list<Transfer> transfers_;
};

}  // namespace weft::download
