// What the downloader shows: a line for each URL, progress bars on a terminal, and a summary.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <mutex>
#include <string>
#include <vector>

#include <weft/download/batch.hpp>

namespace weft::download {

using Seconds = std::chrono::duration<double>;

// Such as "512 B" or "1.5 MiB".
std::string size_text(std::uint64_t bytes);

std::string summary(const Progress& progress, Seconds elapsed);

// A bar for each download under way, then the summary so far, in at most `rows` lines.
std::vector<std::string> progress_lines(const Progress& progress, Seconds elapsed,
                                        std::size_t rows);

// Any thread may use it.
class Display {
public:
    Display();

    [[nodiscard]] bool has_bars() const { return has_bars_; }
    void show(const Result& result);
    void draw_bars(const Progress& progress);

    // Shows the summary, and nothing after it.
    void finish(const Progress& progress);

private:
    void erase_bars() const;
    [[nodiscard]] Seconds elapsed() const { return std::chrono::steady_clock::now() - start_; }

    const std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    const bool has_bars_;
    std::mutex mutex_;
    std::string bars_;  // as on the screen, where the cursor rests at their start
    bool finished_ = false;
};

}  // namespace weft::download
