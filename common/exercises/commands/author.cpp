// The commands for those who write exercises.
#include <fmt/format.h>

#include <algorithm>
#include <mutex>

#include <exercises/generate.hpp>
#include <exercises/parallel.hpp>
#include <exercises/verify.hpp>
#include <weft/terminal.hpp>

#include "display.hpp"

namespace weft::exercises {
namespace {

struct Tally {
    std::size_t tried = 0;
    Lines faults;
    std::size_t skipped = 0;
    std::vector<double> solution_seconds;
};

void report_trial(const Exercise& exercise, const Trial& trial, bool verbose, Tally& tally) {
    const bool faulty = !trial.fault.empty();
    ++tally.tried;
    if (faulty)
        tally.faults.push_back(fmt::format("{} {}: {}", exercise.id, trial.name, trial.fault));
    tally.skipped += trial.skipped ? 1 : 0;
    if (trial.name == "solution") tally.solution_seconds.push_back(trial.seconds);
    const char* sound = trial.skipped ? "skipped" : "ok";
    fmt::print("{:8}{:6}{:5.1f} s  {}{}\n", faulty ? "FAULT" : sound, exercise.id, trial.seconds,
               trial.name, faulty ? ": " + trial.fault : "");
    if (faulty || verbose) {
        const Lines verdict = without_outer_blanks(split_lines(trial.verdict.text()));
        fmt::print("{}", printable_lines(join_lines(indented(verdict, "        | "))));
    }
    std::fflush(stdout);
}

int conclude(Tally& tally, std::size_t exercises) {
    fmt::print("\n{} exercises, {} answers: {} faults, {} skipped.\n", exercises, tally.tried,
               tally.faults.size(), tally.skipped);
    fmt::print("{}", join_lines(indented(tally.faults, "  ")));
    auto& times = tally.solution_seconds;
    std::sort(times.begin(), times.end());
    if (!times.empty()) {
        fmt::print("From a solution to its verdict: median {:.1f} s, worst {:.1f} s.\n",
                   times[times.size() / 2], times.back());
    }
    const bool skips_fail = std::getenv("WEFT_NO_SKIP") != nullptr && tally.skipped > 0;
    return !tally.faults.empty() || tally.tried == 0 || skips_fail ? 1 : 0;
}

}  // namespace

int generate_command(Call call) {
    Flags flags("weft generate",
                "Writes exercises/ and solutions/ from chapters/. It spares every edited file.");
    Lines choices;
    bool check = false;
    flags.add("chapters", choices, "Chapters, such as 05. Default: all");
    flags.add("--check", check, "Change nothing, and fail if anything is out of date");
    return run_command(flags, call, [&] {
        Course course(Checkout::current().root());
        bool current = true;
        for (const std::string& choice : choices.empty() ? Lines{""} : choices) {
            for (const std::string& name : course.chapter_names(choice)) {
                const Regenerated result = regenerate(course.root(), course.chapter(name), check);
                for (const std::string& path : result.changed) {
                    fmt::print("{} {}\n", check ? "out of date:" : "updated", path);
                }
                for (const std::string& path : result.kept) {
                    fmt::print("edited, so left alone: {}\n", path);
                }
                current = current && result.changed.empty() && result.kept.empty();
            }
        }
        return check && !current ? 1 : 0;
    });
}

int verify_command(Call call) {
    Flags flags("weft verify",
                "Shows that each exercise's tests reject its stub and its wrong "
                "answers, and accept its solution and its right answers.");
    Lines choices;
    CheckOptions options;
    std::string only;
    int jobs = static_cast<int>(core_count());
    int runs = 1;
    bool verbose = false;
    flags.add("ids", choices, "Exercises or chapters, such as 05.2 or 05. Default: all");
    flags.add("--preset", options.preset, {"debug", "asan", "tsan"},
              "Build with this preset, and not the one that each exercise asks for");
    flags.add("--only", only, "Try only the answers whose name has this text");
    flags.add("--jobs", jobs, 1, 256, "Exercises to verify at once");
    flags.add("--runs", runs, 1, 10'000, "Run each answer this often, and judge every run");
    flags.add("--verbose", verbose, "Show each verdict as a learner would see it");
    return run_command(flags, call, [&] {
        Course course(Checkout::current().root());
        std::vector<const Exercise*> exercises;
        std::vector<const Chapter*> chapters;
        for (const std::string& choice : choices.empty() ? Lines{""} : choices) {
            for (const Exercise* exercise : course.select(choice)) {
                exercises.push_back(exercise);
                chapters.push_back(&course.chapter_of(*exercise));
            }
        }
        // A lone exercise gets all the cores, as it does in a learner's check.
        options.jobs = exercises.size() == 1 ? jobs : 1;
        const Checker checker(Checkout::current(), options);
        checker.prepare(exercises);
        Tally tally;
        std::mutex output;
        for_each_index(exercises.size(), jobs, [&](std::size_t i) {
            const auto trials = verify(checker, *chapters[i], *exercises[i], only, runs);
            const std::scoped_lock lock(output);
            for (const Trial& trial : trials) report_trial(*exercises[i], trial, verbose, tally);
        });
        return conclude(tally, exercises.size());
    });
}

}  // namespace weft::exercises
