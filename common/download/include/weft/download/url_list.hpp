// The URLs to download: those on the command line, then those in a file, read as they are needed.
#pragma once

#include <cstddef>
#include <cstdio>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <weft/url.hpp>

namespace weft::download {

struct ListEntry {
    std::optional<Url> url;
    std::string place;  // if there is no URL: where it stands, such as "urls.txt:7"
    std::string error;  // and what is wrong with it
};

class UrlList {
public:
    // `file` may be empty for none, or "-" for standard input. Throws if it cannot be opened.
    explicit UrlList(std::vector<std::string> arguments, const std::string& file = "");

    // Passes over blank lines and comments.
    std::optional<ListEntry> next();
    // Whether next can wait for any length of time, as on a pipe or a terminal.
    [[nodiscard]] bool may_stall() const { return may_stall_; }

private:
    bool read_line(std::string& line);

    std::vector<std::string> arguments_;
    std::size_t arguments_taken_ = 0;
    std::string file_name_;
    std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
    std::size_t line_number_ = 0;
    bool after_return_ = false;
    bool may_stall_ = false;
};

}  // namespace weft::download
