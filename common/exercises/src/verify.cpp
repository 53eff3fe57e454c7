#include <exercises/verify.hpp>

#include <fmt/format.h>

#include <exercises/generate.hpp>

namespace weft::exercises {
namespace {

// The files of a learner who has written this answer, and solved nothing else.
Files files_with(const Chapter& chapter, const Exercise& exercise, const Answer& answer) {
    Files files = chapter.shipped;
    for (const std::string& file : exercise.files) {
        const Lines& reference = chapter.sources.at(file);
        Lines& lines = files.at(file);
        if (exercise.kind == Kind::predict) {
            lines.insert(lines.end() - 1, exercise.output.begin(), exercise.output.end());
            continue;
        }
        lines = fill_holes(lines, file, [&](const Hole& hole) -> std::optional<Lines> {
            if (hole.id != exercise.id) return std::nullopt;
            return answer.body(hole.part, matching_hole(reference, file, hole).body(reference),
                               hole.indent);
        });
    }
    return files;
}

std::string fault_of_accepted(const Verdict& verdict) {
    return verdict.outcome == Outcome::solved ? "" : "it must pass";
}

std::string fault_of_rejected(const Verdict& verdict, const Answer& answer) {
    if (verdict.outcome == Outcome::solved) return "it must fail, but the tests pass";
    if (contains(squeeze(verdict.text()), squeeze(answer.shows))) return "";
    return fmt::format("the verdict must show \"{}\"", answer.shows);
}

std::string fault_of_stub(const Verdict& verdict, const Answer& stub) {
    if (verdict.outcome == Outcome::does_not_compile) return "it must compile";
    if (verdict.outcome != Outcome::todo && verdict.outcome != Outcome::solved &&
        stub.shows.empty()) {
        return "it does not stop at a todo(), so \"## Stub\" needs a shows: line";
    }
    return fault_of_rejected(verdict, stub);
}

}  // namespace

std::vector<Trial> verify(const Checker& checker, const Chapter& chapter, const Exercise& exercise,
                          const std::string& only, int runs) {
    const bool sanitized = checker.recipe_for(exercise).has_sanitizer();
    std::vector<Trial> trials;
    const auto attempt = [&](const std::string& name, const Answer& answer, const Files& files,
                             const std::function<std::string(const Verdict&)>& fault_of) {
        if (!contains(lower(name), lower(only))) return;
        Trial& trial = trials.emplace_back(Trial{name});
        trial.skipped = answer.needs_sanitizer && !sanitized;
        if (trial.skipped) return;
        const auto start = std::chrono::steady_clock::now();
        int run = 0;
        trial.verdict = checker.check(chapter, exercise, files, [&](const Verdict& verdict) {
            return ++run < runs && fault_of(verdict).empty();
        });
        trial.seconds =
            std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
        trial.skipped = trial.verdict.outcome == Outcome::skipped;
        if (!trial.skipped) trial.fault = fault_of(trial.verdict);
        if (!trial.fault.empty() && run > 1) trial.fault += fmt::format(" (on run {})", run);
    };

    attempt("stub", exercise.stub, chapter.shipped,
            [&](const Verdict& verdict) { return fault_of_stub(verdict, exercise.stub); });
    attempt("solution", {}, files_with(chapter, exercise, {}), fault_of_accepted);
    for (const Answer& answer : exercise.wrong) {
        attempt("wrong: " + answer.name, answer, files_with(chapter, exercise, answer),
                [&](const Verdict& verdict) { return fault_of_rejected(verdict, answer); });
    }
    for (const Answer& answer : exercise.right) {
        attempt("right: " + answer.name, answer, files_with(chapter, exercise, answer),
                fault_of_accepted);
    }
    if (exercise.kind == Kind::build && exercise.wrong.empty()) {
        trials.push_back({"wrong answers", "a build exercise needs at least one"});
    }
    return trials;
}

}  // namespace weft::exercises
