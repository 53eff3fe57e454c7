#include "display.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <exercises/holes.hpp>
#include <exercises/workspace.hpp>
#include <weft/terminal.hpp>

namespace weft::exercises {
namespace {

constexpr std::size_t text_width = 96;

void show_indented(const Lines& lines) {
    fmt::print("{}", printable_lines(join_lines(indented(without_outer_blanks(lines), "  "))));
}

// A file and the line at which the exercise starts in it.
std::string place_of(const fs::path& root, const Chapter& chapter, const std::string& file,
                     const std::string& id) {
    std::string path = chapter.learner_path(file);
    try {
        for (const Hole& hole : find_holes(read_lines(root / path), path)) {
            if (hole.id == id) return fmt::format("{}:{}", path, hole.begin);
        }
    } catch (const std::runtime_error&) {
        return path;  // the verdict says what is wrong with it
    }
    return path;
}

}  // namespace

std::string painted(const std::string& text, Outcome outcome) {
    if (!wants_colour()) return text;
    if (outcome == Outcome::todo || outcome == Outcome::skipped)
        return "\033[33m" + text + "\033[0m";
    return (outcome == Outcome::solved ? "\033[32m" : "\033[31m") + text + "\033[0m";
}

std::string status_of(Outcome outcome) {
    return is_done(outcome) || outcome == Outcome::todo ? name_of(outcome) : "failing";
}

std::string progress_bar(std::size_t solved, std::size_t total) {
    constexpr std::size_t width = 40;
    const std::string count = fmt::format("{} of {} solved", solved, total);
    if (isatty(STDOUT_FILENO) == 0 || total == 0) return count;
    const std::size_t filled = solved * width / total;
    return fmt::format("[{}{}] {}", painted(std::string(filled, '#'), Outcome::solved),
                       std::string(width - filled, '.'), count);
}

void show_task(const Chapter& chapter, const Exercise& exercise) {
    fmt::print("{} {} ({})\n", exercise.id, exercise.title, name_of(exercise.kind));
    for (const std::string& file : exercise.files) {
        fmt::print("  Open {}\n", place_of(Checkout::current().root(), chapter, file, exercise.id));
    }
}

void show_verdict(const Checkout& checkout, const Exercise& exercise, const Verdict& verdict) {
    fmt::print("{} {}: {}\n", exercise.id, exercise.title,
               painted(printable_lines(verdict.headline), verdict.outcome));
    show_indented(verdict.details);
    if (verdict.outcome == Outcome::todo || trim(verdict.log).empty()) return;
    const fs::path log = checkout.build_folder("progress") / (exercise.id + ".log");
    write_text(log, verdict.log);
    fmt::print("  All of the output: {}\n", log.lexically_relative(checkout.root()).string());
}

void show_next_hint(Learner& learner, const Exercise& exercise) {
    const std::size_t seen = learner.progress.take_hint(exercise);
    for (std::size_t i = 0; i < seen; ++i) {
        fmt::print("{} hint {} of {}:\n", exercise.id, i + 1, exercise.hints.size());
        show_indented(fill_paragraphs(exercise.hints[i], text_width));
        fmt::print("\n");
    }
    if (seen < exercise.hints.size()) {
        fmt::print("Ask again for the next hint.\n");
    } else {
        fmt::print("That was the last hint. The answer: ./weft solution {}\n", exercise.id);
    }
}

void show_list(Learner& learner, const std::vector<const Exercise*>& exercises) {
    std::string chapter;
    std::size_t solved = 0;
    for (const Exercise* exercise : exercises) {
        const Outcome outcome = learner.progress.outcome(*exercise);
        if (exercise->chapter != chapter) fmt::print("{}\n", chapter = exercise->chapter);
        fmt::print("  {:6}{:9}{}{}\n", exercise->id, name_of(exercise->kind),
                   painted(fmt::format("{:9}", status_of(outcome)), outcome), exercise->title);
        solved += outcome == Outcome::solved ? 1 : 0;
    }
    fmt::print("\n{}\n", progress_bar(solved, exercises.size()));
}

int show_timeline(Learner& learner, const Exercise& exercise, const std::string& file) {
    const Chapter& chapter = learner.course.chapter_of(exercise);
    const Checker& checker = learner.progress.checker();
    checker.prepare({&exercise});
    const Finished run =
        checker.draw(chapter, exercise, learner_files(learner.course.root(), chapter), file);
    fmt::print("{}", printable_lines(run.out));
    fmt::print(stderr, "{}", printable_lines(run.err));
    if (run.timed_out) fmt::print(stderr, "The run did not end, so there is no timeline of it.\n");
    return run.status == 0 ? 0 : 1;
}

}  // namespace weft::exercises
