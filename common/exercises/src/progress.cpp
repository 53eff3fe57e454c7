#include <exercises/progress.hpp>

#include <algorithm>

#include <exercises/generate.hpp>
#include <exercises/workspace.hpp>

namespace weft::exercises {
namespace {

// A check has these from its precompiled header, so an answer that passed may rely on them.
Lines implied_includes(const fs::path& root) {
    Lines lines = read_lines(root / "tests/support/include/support/precompiled.hpp");
    std::erase_if(lines, [](const std::string& line) {
        return !line.starts_with("#include <") || line.ends_with(".hpp>");
    });
    return lines;
}

}  // namespace

bool is_done(Outcome outcome) {
    return outcome == Outcome::solved || outcome == Outcome::skipped;
}

// Named after all that the verdict rests on. Line numbers are left out, so that writing the next
// answer in the same file does not bring this one into doubt.
fs::path Progress::verdict_file(const Exercise& exercise, const Files& learner) {
    const Chapter& chapter = course_.chapter_of(exercise);
    Files inputs = tests_of(checkout_.root(), exercise);
    try {
        const bool predict = exercise.kind == Kind::predict;
        inputs.merge(assemble(checkout_.root(), chapter, learner, {predict ? "" : exercise.id}));
        if (predict) inputs["prediction"] = prediction_in(learner.at(exercise.files[0]), "");
    } catch (const std::runtime_error&) {
        inputs = learner;  // a marker is gone, and the verdict will say so
    }
    std::string text;
    for (const auto& [file, lines] : inputs) {
        for (const std::string& line : lines) {
            if (!line.starts_with("#line ")) text += trim(line) + "\n";
        }
    }
    return checkout_.build_folder("progress") / (exercise.id + "-" + digest(text));
}

Verdict Progress::check(const Exercise& exercise) {
    const Chapter& chapter = course_.chapter_of(exercise);
    const Files learner = learner_files(checkout_.root(), chapter);
    checker_.prepare({&exercise});
    Verdict verdict = checker_.check(chapter, exercise, learner);
    write_text(verdict_file(exercise, learner), std::to_string(static_cast<int>(verdict.outcome)));
    return verdict;
}

Outcome Progress::outcome(const Exercise& exercise) {
    const Chapter& chapter = course_.chapter_of(exercise);
    const Files learner = learner_files(checkout_.root(), chapter);
    if (is_untouched(chapter, exercise, learner)) return Outcome::todo;
    const fs::path file = verdict_file(exercise, learner);
    return exists(file) ? static_cast<Outcome>(std::stoi(read_text(file)))
                        : check(exercise).outcome;
}

const Exercise* Progress::next_unsolved(const Exercise* from) {
    auto all = course_.select();
    std::rotate(all.begin(), std::find(all.begin(), all.end(), from), all.end());
    for (const Exercise* exercise : all) {
        if (!is_done(outcome(*exercise))) return exercise;
    }
    return nullptr;
}

std::size_t Progress::take_hint(const Exercise& exercise) {
    const fs::path file = checkout_.build_folder("progress") / (exercise.id + "-hints");
    const std::size_t before = exists(file) ? std::stoul(read_text(file)) : 0;
    const std::size_t seen = std::min(before + 1, exercise.hints.size());
    write_text(file, std::to_string(seen));
    return seen;
}

std::vector<const Exercise*> Progress::assemble_runtime(const fs::path& folder) {
    std::vector<const Exercise*> unsolved;
    for (const std::string& name : course_.chapter_names()) {
        const Chapter& chapter = course_.chapter(name);
        std::set<std::string> solved;
        for (const Exercise& exercise : chapter.exercises) {
            if (!is_in_runtime(exercise)) continue;
            if (outcome(exercise) == Outcome::solved) {
                solved.insert(exercise.id);
            } else {
                unsolved.push_back(&exercise);
            }
        }
        const Files learner =
            solved.empty() ? shipped_files(chapter) : learner_files(checkout_.root(), chapter);
        Files sources = assemble(checkout_.root(), chapter, learner, solved);
        std::erase_if(sources, [](const auto& source) { return is_program(source.first); });
        for (const std::string& id : solved) {
            const Lines includes = implied_includes(checkout_.root());
            for (const std::string& file : chapter.exercise(id).files) {
                if (is_program(file) || !sources.at(file)[0].starts_with("#line")) continue;
                sources.at(file).insert(sources.at(file).begin(), includes.begin(), includes.end());
            }
        }
        for (const std::string& file : files_under(folder / name)) {
            if (!sources.contains(file)) fs::remove(folder / name / file);
        }
        for (const auto& [file, lines] : sources)
            write_text(folder / name / file, join_lines(lines));
    }
    return unsolved;
}

}  // namespace weft::exercises
