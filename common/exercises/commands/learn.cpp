// The learner's single commands.
#include <fmt/core.h>

#include <algorithm>

#include <exercises/generate.hpp>
#include <exercises/workspace.hpp>
#include <weft/json.hpp>

#include "display.hpp"

namespace weft::exercises {
namespace {

constexpr const char* choice_help =
    "An exercise, such as 05.2, or a chapter for its first unsolved one. Default: the first "
    "unsolved";

Json::Object describe(const Chapter& chapter, const Exercise& exercise, Outcome outcome) {
    Json::Array files;
    for (const std::string& file : exercise.files) files.emplace_back(chapter.learner_path(file));
    return {{"id", exercise.id},
            {"title", exercise.title},
            {"kind", name_of(exercise.kind)},
            {"status", status_of(outcome)},
            {"files", files},
            {"hints", exercise.hints.size()}};
}

const Exercise& named_exercise(Learner& learner, const std::string& id) {
    if (!contains(id, ".")) throw UsageError("name one exercise, such as 05.2. See: ./weft list");
    return learner.pick(id);
}

// Every edited answer is run again: a score does not rest on what build/ remembers.
int check_many(Learner& learner, const std::vector<const Exercise*>& exercises, bool json) {
    Json::Array sheet;
    std::size_t solved = 0;
    for (const Exercise* exercise : exercises) {
        const Chapter& chapter = learner.course.chapter_of(*exercise);
        Verdict verdict{Outcome::todo, "not started."};
        if (!is_untouched(chapter, *exercise, learner_files(learner.course.root(), chapter))) {
            verdict = learner.progress.check(*exercise);
        }
        solved += verdict.outcome == Outcome::solved ? 1 : 0;
        Json::Object row = describe(chapter, *exercise, verdict.outcome);
        row.emplace_back("outcome", name_of(verdict.outcome));
        row.emplace_back("verdict", trim(verdict.text()));
        sheet.emplace_back(row);
        if (!json) show_verdict(learner.checkout, *exercise, {verdict.outcome, verdict.headline});
    }
    const Json score =
        Json::Object{{"solved", solved}, {"total", sheet.size()}, {"exercises", sheet}};
    fmt::print("{}\n", json ? score.dump(2) : "\n" + progress_bar(solved, sheet.size()));
    return solved == sheet.size() ? 0 : 1;
}

int check_one(Learner& learner, const Exercise& exercise) {
    const Verdict verdict = learner.progress.check(exercise);
    show_verdict(learner.checkout, exercise, verdict);
    if (verdict.outcome == Outcome::solved) {
        fmt::print("Compare yours with: ./weft solution {}\nNext: ./weft check\n", exercise.id);
        return 0;
    }
    if (verdict.outcome == Outcome::skipped) {
        fmt::print("Next: ./weft doctor\n");
    } else {
        fmt::print("Next: ./weft hint {}\n", exercise.id);
    }
    return 1;
}

int open_in_gdb(Learner& learner, const Exercise& exercise) {
    if (!find_program("gdb")) throw std::runtime_error("install gdb: sudo apt-get install gdb");
    const Chapter& chapter = learner.course.chapter_of(exercise);
    const Checker& checker = learner.progress.checker();
    checker.prepare({&exercise});
    return checker.debug(chapter, exercise, learner_files(learner.course.root(), chapter));
}

// "04.1, 04.3, all of 05": short enough to print before every run.
std::string summary_of(Learner& learner, const std::vector<const Exercise*>& unsolved) {
    std::map<std::string, Lines> by_chapter;
    for (const Exercise* exercise : unsolved) by_chapter[exercise->chapter].push_back(exercise->id);
    std::string text;
    for (const auto& [name, ids] : by_chapter) {
        const auto& all = learner.course.chapter(name).exercises;
        const auto in_runtime = std::count_if(all.begin(), all.end(), is_in_runtime);
        const bool whole = ids.size() > 1 && std::ssize(ids) == in_runtime;
        for (const std::string& id : whole ? Lines{"all of " + name.substr(0, 2)} : ids) {
            text += (text.empty() ? "" : ", ") + id;
        }
    }
    return text;
}

}  // namespace

int list_command(Call call) {
    Flags flags("weft list", "Lists the exercises, and how far you are.");
    std::string choice;
    bool json = false;
    flags.add("chapter", choice, "Only this chapter, such as 05");
    flags.add("--json", json, "Print an array of {id, title, kind, status, files, hints}");
    return run_command(flags, call, [&] {
        Learner learner;
        const auto exercises = learner.course.select(choice);
        if (!json) {
            show_list(learner, exercises);
            return 0;
        }
        Json::Array rows;
        for (const Exercise* exercise : exercises) {
            rows.emplace_back(describe(learner.course.chapter_of(*exercise), *exercise,
                                       learner.progress.outcome(*exercise)));
        }
        fmt::print("{}\n", Json(rows).dump(2));
        return 0;
    });
}

int check_command(Call call) {
    Flags flags("weft check", "Builds your answer to an exercise and runs its tests.");
    std::string choice;
    std::string timeline;
    bool all = false;
    bool json = false;
    bool gdb = false;
    flags.add("id", choice, choice_help);
    flags.add("--all", all, "Check every exercise, or every one of the chapter named");
    flags.add("--json", json, "Print a score sheet");
    flags.add("--gdb", gdb, "Open the exercise's tests in gdb");
    flags.add("--timeline", timeline, "Draw the run: - for text, or FILE.svg or FILE.html");
    return run_command(flags, call, [&] {
        if (int{all || json} + int{gdb} + int{!timeline.empty()} > 1) {
            throw UsageError("--gdb and --timeline take one exercise, and no other option");
        }
        Learner learner;
        if (all) return check_many(learner, learner.course.select(choice), json);
        const Exercise& exercise = learner.pick(choice);
        if (json) return check_many(learner, {&exercise}, json);
        if (!timeline.empty()) return show_timeline(learner, exercise, timeline);
        return gdb ? open_in_gdb(learner, exercise) : check_one(learner, exercise);
    });
}

int hint_command(Call call) {
    Flags flags("weft hint", "Shows one more of an exercise's three hints.");
    std::string choice;
    flags.add("id", choice, choice_help);
    return run_command(flags, call, [&] {
        Learner learner;
        show_next_hint(learner, learner.pick(choice));
        return 0;
    });
}

int solution_command(Call call) {
    Flags flags("weft solution",
                "Shows an exercise's answer and why it is right. It changes no file.");
    std::string id;
    flags.add("id", id, "An exercise, such as 05.2");
    return run_command(flags, call, [&] {
        Learner learner;
        const Exercise& exercise = named_exercise(learner, id);
        fmt::print("{}", join_lines(solution_page(learner.course.chapter_of(exercise), exercise)));
        return 0;
    });
}

int reset_command(Call call) {
    Flags flags("weft reset", "Starts an exercise again, and keeps a copy of your work.");
    std::string id;
    flags.add("id", id, "An exercise, such as 05.2");
    return run_command(flags, call, [&] {
        Learner learner;
        const Exercise& exercise = named_exercise(learner, id);
        const Reset done =
            reset(learner.course.root(), learner.course.chapter_of(exercise), exercise);
        fmt::print("{} is as it was handed out.\n", exercise.id);
        if (!done.copy.empty()) fmt::print("Your work is kept in {}\n", done.copy.string());
        if (done.edits_remain) {
            fmt::print("Your edits outside the markers stay. To undo them too, reset it again.\n");
        }
        return 0;
    });
}

int assemble_command(Call call) {
    Flags flags("weft-exercises assemble", "Puts together the runtime that --mine builds.");
    return run_command(flags, call, [&] {
        Learner learner;
        const auto unsolved =
            learner.progress.assemble_runtime(learner.checkout.build_folder("mine") / "learner");
        if (unsolved.empty()) {
            fmt::print(stderr, "Running on your own runtime: every part of it is solved.\n");
        } else {
            fmt::print(
                stderr,
                "Running on your answers. Not solved yet, so the course's code stands in: {}.\n",
                summary_of(learner, unsolved));
        }
        return 0;
    });
}

}  // namespace weft::exercises
