// Any bytes give errors with a place, or URLs that are safe in a request and as a file's name.
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>

#include <weft/download/text.hpp>
#include <weft/download/url_list.hpp>
#include <weft/terminal.hpp>

#include "fuzz.hpp"

using namespace weft;
using namespace weft::download;
using fuzz::require;

namespace {

void check_name(const std::string& name) {
    require(!name.empty() && name.size() <= 255, "a file system takes the name");
    require(name.find_first_of("/\\") == std::string::npos, "the name stays in its folder");
    require(name[0] != '.' && name[0] != '-', "the name is not hidden, nor like an option");
    require(is_utf8(name) && printable(name) == name, "the name is printable");
}

void check(const Url& url) {
    const auto visible = [](char c) { return c > ' ' && c < '\x7f' && c != '#'; };
    require(std::ranges::all_of(url.text(), visible), "a URL cannot break out of its request");
    require(!url.host.empty() && url.port != 0 && url.target.starts_with('/'), "a URL is whole");
    require(Url::parse(url.text()) == url, "a URL's text reads back as that URL");
    const std::string name = file_name(url);
    const std::string other = numbered(name, 4'000'000'000);
    check_name(name);
    check_name(other);
    require(other != name, "a number makes a new name");
}

// A line for each entry of a list that holds `text`.
std::string entries(std::string_view text) {
    static const int file = memfd_create("list", 0);
    require(
        ftruncate(file, 0) == 0 && pwrite(file, text.data(), text.size(), 0) == std::ssize(text),
        "the list can be written");
    UrlList list({}, "/proc/self/fd/" + std::to_string(file));
    std::string seen;
    while (const auto entry = list.next()) {
        require(entry->url.has_value() == entry->error.empty(), "an entry is a URL or an error");
        if (entry->url) {
            check(*entry->url);
            seen += entry->url->text() + "\n";
        } else {
            require(!entry->place.empty() && printable(entry->error) == entry->error,
                    "an error has a place, and is printable");
            seen += entry->place + ": " + entry->error + "\n";
        }
    }
    return seen;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    const std::string_view text(data, size);
    require(entries(text) == entries("\uFEFF" + fuzz::with_crlf(text)),
            "a byte order mark and CRLF change nothing");
    return 0;
}
