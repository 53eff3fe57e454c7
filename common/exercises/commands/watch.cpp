// weft watch: save, see, ask for a hint.
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include <weft/terminal.hpp>

#include "display.hpp"
#include "keyboard.hpp"

namespace weft::exercises {
namespace {

constexpr std::chrono::milliseconds glance{50};
constexpr const char* keys =
    "Save to check.  h hint  t timeline  l list  n next  r run again  q quit";

// When each of a chapter's files was saved. Looking again and again, unlike inotify, also works on
// the shared folders of containers and WSL.
using SaveTimes = std::map<std::string, fs::file_time_type>;

SaveTimes save_times(const fs::path& root, const Chapter& chapter) {
    SaveTimes times;
    for (const Exercise& exercise : chapter.exercises) {
        for (const std::string& file : exercise.files) {
            std::error_code between_renames;
            times[file] = last_write_time(root / chapter.learner_path(file), between_renames);
        }
    }
    return times;
}

class Watch {
public:
    explicit Watch(const std::string& choice) : current_(&learner_.pick(choice)) {}

    void run() {
        attempt([&] { check(); });
        while (current_ != nullptr) {
            const char key = lower(std::string{keyboard_.read(glance).value_or('\0')})[0];
            if (key == 'q' || key == '\x04') return;
            attempt([&] { respond(key); });
        }
    }

private:
    const Chapter& chapter() { return learner_.course.chapter_of(*current_); }
    SaveTimes times() { return save_times(learner_.course.root(), chapter()); }

    // A fault, such as a file that cannot be read just now, does not end the watch.
    static void attempt(const std::function<void()>& step) {
        try {
            step();
        } catch (const std::runtime_error& fault) {
            fmt::print("{}\n", printable_lines(fault.what()));
        }
        std::fflush(stdout);
    }

    void respond(char key) {
        if (key == 'l') {
            fmt::print("\n");
            show_list(learner_, learner_.course.select());
            fmt::print("{}\n", keys);
        } else if (key == 'h' || key == 't') {
            fmt::print("\n");
            if (key == 'h') show_next_hint(learner_, *current_);
            if (key == 't') show_timeline(learner_, *current_, "-");
            show_keys();
        } else if (key == 'n' || key == 'r' || was_saved()) {
            if (key == 'n') current_ = following();
            check();
        }
    }

    // Some editors save in several steps, so it waits until the files have been still for a glance.
    bool was_saved() {
        const SaveTimes now = times();
        const bool still = now == glimpsed_;
        glimpsed_ = now;
        return still && now != checked_;
    }

    const Exercise* following() {
        const auto all = learner_.course.select();
        const auto after = std::find(all.begin(), all.end(), current_) + 1;
        const Exercise* next =
            learner_.progress.next_unsolved(after == all.end() ? nullptr : *after);
        return next != nullptr ? next : current_;
    }

    // What was just solved stays on the screen above the next exercise, with its explanation.
    void check() {
        fmt::print("{}", isatty(STDOUT_FILENO) != 0 ? "\033[H\033[2J" : "\n");
        while (current_ != nullptr) {
            checked_ = times();
            show_task(chapter(), *current_);
            fmt::print("\n");
            std::fflush(stdout);
            const Verdict verdict = learner_.progress.check(*current_);
            show_verdict(learner_.checkout, *current_, verdict);
            if (!is_done(verdict.outcome)) return show_keys();
            fmt::print("  Compare with: ./weft solution {}\n\n", current_->id);
            bar_.clear();
            current_ = learner_.progress.next_unsolved(current_);
        }
        fmt::print("No exercise is left. Run the runtime that you wrote: ./weft download --mine\n");
    }

    // Not counted on every save: an edit outside the holes would have each answer checked again.
    void show_keys() {
        if (bar_.empty()) {
            const auto all = learner_.course.select();
            const auto solved =
                std::count_if(all.begin(), all.end(), [&](const Exercise* exercise) {
                    return learner_.progress.outcome(*exercise) == Outcome::solved;
                });
            bar_ = progress_bar(solved, all.size());
        }
        fmt::print("\n{}\n{}\n", bar_, keys);
    }

    Learner learner_;
    const Exercise* current_;
    Keyboard keyboard_;
    std::string bar_;
    SaveTimes checked_;
    SaveTimes glimpsed_;
};

}  // namespace

int watch_command(Call call) {
    Flags flags("weft watch", "Checks an exercise on each save, and moves on when it is solved.");
    std::string choice;
    flags.add("id", choice, "Where to start, such as 05 or 05.2. Default: the first unsolved");
    return run_command(flags, call, [&] {
        Watch(choice).run();
        return 0;
    });
}

}  // namespace weft::exercises
