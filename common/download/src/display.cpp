#include <weft/download/display.hpp>

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include <weft/terminal.hpp>

namespace weft::download {
namespace {

constexpr std::size_t name_width = 28;
constexpr std::size_t bar_width = 24;
constexpr std::size_t most_rows = 18;

// Unlike fmt::print this does not throw: a closed pipe is no reason to stop downloading.
void put(std::FILE* stream, const std::string& text) {
    std::fwrite(text.data(), 1, text.size(), stream);
}

bool can_draw() {
    const char* terminal = std::getenv("TERM");
    return ::isatty(STDERR_FILENO) == 1 && terminal != nullptr &&
           std::string_view(terminal) != "dumb";
}

std::size_t rows_for_bars() {
    winsize size{};
    if (::ioctl(STDERR_FILENO, TIOCGWINSZ, &size) != 0 || size.ws_row == 0) return most_rows;
    return std::clamp<std::size_t>(size.ws_row - 1, 1, most_rows);
}

std::string bar_line(const Progress::Bar& bar) {
    const auto name = first_bytes(bar.name, name_width);
    if (bar.expected == 0) {
        return fmt::format("{:{}} {:{}} {}", name, name_width, "", bar_width + 2,
                           size_text(bar.received));
    }
    const double part = static_cast<double>(bar.received) / static_cast<double>(bar.expected);
    const std::string filled(static_cast<std::size_t>(std::min(part, 1.0) * bar_width), '#');
    return fmt::format("{:{}} [{:.<{}}] {} of {}", name, name_width, filled, bar_width,
                       size_text(bar.received), size_text(bar.expected));
}

}  // namespace

std::string size_text(std::uint64_t bytes) {
    if (bytes < 1024) return fmt::format("{} B", bytes);
    auto size = static_cast<double>(bytes) / 1024;
    const char* unit = "KMGTPE";
    for (; size >= 1023.95; ++unit) size /= 1024;
    return fmt::format("{:.1f} {}iB", size, *unit);
}

std::string summary(const Progress& progress, Seconds elapsed) {
    auto text =
        fmt::format("{} file{}, {} in {:.2f} s", progress.saved, progress.saved == 1 ? "" : "s",
                    size_text(progress.bytes), elapsed.count());
    if (progress.failed > 0) text += fmt::format("; {} failed", progress.failed);
    if (!progress.under_way.empty()) {
        text += fmt::format("; {} unfinished", progress.under_way.size());
    }
    return text;
}

std::vector<std::string> progress_lines(const Progress& progress, Seconds elapsed,
                                        std::size_t rows) {
    std::vector<std::string> lines;
    for (const auto& bar : progress.under_way) {
        if (lines.size() + 1 < rows) lines.push_back(bar_line(bar));
    }
    lines.push_back(summary(progress, elapsed));
    return lines;
}

Display::Display() : has_bars_(can_draw()) {}

void Display::show(const Result& result) {
    const std::scoped_lock lock(mutex_);
    if (finished_) return;
    erase_bars();
    if (result.error.empty()) {
        put(stdout, fmt::format("saved {} ({}) from {}\n", result.name, size_text(result.size),
                                result.source));
    } else {
        put(stderr, printable(fmt::format("failed {}: {}", result.source, result.error)) + "\n");
    }
    if (!bars_.empty()) put(stderr, bars_);
}

void Display::draw_bars(const Progress& progress) {
    const auto lines = progress_lines(progress, elapsed(), rows_for_bars());
    const std::scoped_lock lock(mutex_);
    if (finished_) return;
    // With wrapping off, each line takes one row however narrow the terminal is.
    bars_ = "\x1b[?7l";
    for (const std::string& line : lines) bars_ += "\x1b[K" + line + "\n";
    bars_ += fmt::format("\x1b[J\x1b[?7h\x1b[{}A", lines.size());
    put(stderr, bars_);
}

void Display::finish(const Progress& progress) {
    const std::scoped_lock lock(mutex_);
    if (std::exchange(finished_, true)) return;
    erase_bars();
    put(stdout, summary(progress, elapsed()) + "\n");
    std::fflush(stdout);
}

void Display::erase_bars() const {
    if (!bars_.empty()) put(stderr, "\r\x1b[J");
}

}  // namespace weft::download
