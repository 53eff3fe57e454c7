#include "destination.hpp"

#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <system_error>

#include <weft/strings.hpp>
#include <weft/terminal.hpp>

#include "formats.hpp"

namespace weft::timeline {
namespace {

struct Format {
    std::string_view ending;
    std::string (*draw)(std::span<const Story>);
    std::string_view signature;  // near the start of each such drawing, and of no other file
};

constexpr std::array<Format, 3> formats{{
    {".svg", to_svg, R"(class="weft" role="img" aria-label="A timeline)"},
    {".html", to_page, "<title>weft timeline</title>"},
    {".json", to_chrome_trace, R"({"otherData":{"drawnBy":"weft"})"},
}};

const Format& format_for(const std::string& file) {
    for (const Format& format : formats) {
        if (lower(file).ends_with(format.ending)) return format;
    }
    throw UsageError(fmt::format(
        "--timeline {}: give a name that ends in .svg, .html or .json, or - for the terminal",
        printable(file)));
}

std::string cause_of(int error) {
    return std::generic_category().message(error);
}

std::string cannot_write(const std::string& file, const std::string& why) {
    return fmt::format("cannot write the timeline to {}: {}", printable(file), why);
}

// Nothing, if it may be replaced.
std::string why_to_keep(const std::string& file) {
    struct stat status{};
    if (lstat(file.c_str(), &status) != 0) return "";
    if (stat(file.c_str(), &status) != 0) return "it is a link that leads nowhere";
    if (!S_ISREG(status.st_mode)) return "it is not a regular file";
    std::FILE* old = std::fopen(file.c_str(), "r+e");
    if (old == nullptr) return cause_of(errno);
    std::string start(256, '\0');
    start.resize(std::fread(start.data(), 1, start.size(), old));
    std::fclose(old);
    if (status.st_size == 0 || start.find(format_for(file).signature) != start.npos) return "";
    return "that file is not a timeline that weft drew. Choose another name, or remove it first";
}

// The drawing goes to a draft, which takes the file's place only when it is whole.
class Draft {
public:
    explicit Draft(const std::string& file) : target_(file) {
        std::array<char, PATH_MAX> behind_links{};
        if (realpath(file.c_str(), behind_links.data()) != nullptr) target_ = behind_links.data();
        name_ = fmt::format("{}.{}.part", target_, getpid());
    }
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;
    ~Draft() { unlink(name_.c_str()); }

    // Each gives the cause of its failure, or nothing.
    [[nodiscard]] std::string write(std::string_view content) const {
        std::FILE* draft = std::fopen(name_.c_str(), "we");
        if (draft == nullptr) return cause_of(errno);
        const bool whole = std::fwrite(content.data(), 1, content.size(), draft) == content.size();
        return std::fclose(draft) == 0 && whole ? "" : cause_of(errno);
    }
    [[nodiscard]] std::string put_in_place() const {
        return std::rename(name_.c_str(), target_.c_str()) == 0 ? "" : cause_of(errno);
    }

private:
    std::string target_;
    std::string name_;
};

}  // namespace

void check_destination(const std::string& file) {
    if (file == "-") return;
    format_for(file);
    std::string why = why_to_keep(file);
    if (why.empty()) why = Draft(file).write("\n");
    if (!why.empty()) throw UsageError(cannot_write(file, why));
}

void write_drawing(const std::string& file, std::span<const Story> stories) {
    if (file == "-") return fmt::print("{}", to_terminal(stories, wants_colour()));
    const Draft draft(file);
    std::string why = draft.write(format_for(file).draw(stories));
    // The run itself may have written there: a download, a server's records, or its own output.
    std::fflush(stdout);
    if (why.empty()) why = why_to_keep(file);
    if (why.empty()) why = draft.put_in_place();
    if (!why.empty()) throw std::runtime_error(cannot_write(file, why));
}

}  // namespace weft::timeline
