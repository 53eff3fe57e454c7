#include <weft/download/url_list.hpp>

#include <sys/stat.h>

#include <cerrno>
#include <system_error>
#include <utility>

#include <weft/strings.hpp>
#include <weft/terminal.hpp>

namespace weft::download {
namespace {

// Besides ASCII's blanks, those that come along from editors and web pages: the byte order mark,
// and the no-break, zero-width and ideographic spaces.
std::string_view without_blanks(std::string_view text) {
    for (auto size = std::string_view::npos; size != text.size();) {
        size = text.size();
        text = trimmed(text);
        for (const std::string_view blank : {"\uFEFF", "\u00A0", "\u200B", "\u3000"}) {
            if (text.starts_with(blank)) text.remove_prefix(blank.size());
            if (text.ends_with(blank)) text.remove_suffix(blank.size());
        }
    }
    return text;
}

ListEntry entry_for(std::string_view text, std::string place) {
    try {
        if (text.size() > Url::max_length) throw UrlError("the line is longer than 64 KiB");
        text = without_blanks(text.substr(0, text.find('#')));
        if (!is_utf8(text)) throw UrlError("the text is not UTF-8; save it as UTF-8");
        return {.url = Url::parse(text)};
    } catch (const UrlError& error) {
        return {.place = std::move(place), .error = error.what()};
    }
}

}  // namespace

UrlList::UrlList(std::vector<std::string> arguments, const std::string& file)
    : arguments_(std::move(arguments)),
      file_name_(file == "-" ? "standard input" : file),
      file_(nullptr, [](std::FILE* open) { return open == stdin ? 0 : std::fclose(open); }) {
    if (file.empty()) return;
    file_.reset(file == "-" ? stdin : std::fopen(file.c_str(), "re"));
    if (!file_) throw std::system_error(errno, std::generic_category(), "cannot read " + file);
    struct stat status{};
    may_stall_ = ::fstat(fileno(file_.get()), &status) != 0 || !S_ISREG(status.st_mode);
}

std::optional<ListEntry> UrlList::next() {
    if (arguments_taken_ < arguments_.size()) {
        const std::string& argument = arguments_[arguments_taken_++];
        return entry_for(argument, std::string(first_bytes(argument, 200)));
    }
    const auto place = [this] { return file_name_ + ":" + std::to_string(line_number_); };
    try {
        for (std::string line; file_ && read_line(line);) {
            const auto text = without_blanks(line);
            if (!text.empty() && !text.starts_with('#')) return entry_for(line, place());
        }
        file_.reset();
        return std::nullopt;
    } catch (const std::runtime_error& error) {
        file_.reset();
        return ListEntry{.place = place(), .error = error.what()};
    }
}

// A line ends with LF, CRLF or CR. Of one that is too long, it keeps just enough to show that.
bool UrlList::read_line(std::string& line) {
    line.clear();
    ++line_number_;
    for (int c = 0; (c = getc_unlocked(file_.get())) != EOF;) {
        if (std::exchange(after_return_, c == '\r') && c == '\n') continue;
        if (c == '\n' || c == '\r') return true;
        if (c == '\0') throw std::runtime_error("this is UTF-16, or not text; save it as UTF-8");
        if (line.size() <= Url::max_length) line += static_cast<char>(c);
    }
    if (std::ferror(file_.get()) != 0) {
        throw std::system_error(errno, std::generic_category(), "cannot read the list");
    }
    return !line.empty();
}

}  // namespace weft::download
