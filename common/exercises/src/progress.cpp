#include <exercises/progress.hpp>

#include <algorithm>

#include <exercises/holes.hpp>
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

std::string digest_of_course(const fs::path& root, const Chapter& chapter,
                             const Exercise& exercise) {
    std::string text;
    for (const auto& [file, lines] : chapter.sources) text += join_lines(lines);
    const fs::path tests = root / "tests" / exercise.tests;
    for (const std::string& file : files_under(tests)) text += read_text(tests / file);
    return digest(text);
}

std::string without_other_answers(const Lines& file, const std::string& id) try {
    return join_lines(fill_holes(
        file, "", [&](const Hole& hole) { return hole.id == id ? hole.body(file) : Lines{}; }));
} catch (const std::runtime_error&) {
    return join_lines(file);  // a marker is gone, and the verdict will say so
}

}  // namespace

bool is_done(Outcome outcome) {
    return outcome == Outcome::solved || outcome == Outcome::skipped;
}

// Named after all that the verdict rests on. That leaves out the other answers in the same files.
fs::path Progress::verdict_file(const Exercise& exercise, const Files& learner) {
    const Chapter& chapter = course_.chapter_of(exercise);
    std::string& course_digest = course_digests_[exercise.chapter + "/" + exercise.tests];
    if (course_digest.empty())
        course_digest = digest_of_course(checkout_.root(), chapter, exercise);
    std::string text = course_digest + join_lines(exercise.output);
    for (const auto& [file, lines] : learner) {
        const bool own = std::count(exercise.files.begin(), exercise.files.end(), file) > 0;
        if (own || (!is_program(file) && lines != chapter.shipped.at(file))) {
            const std::string mine = without_other_answers(lines, exercise.id);
            if (own || mine != without_other_answers(chapter.shipped.at(file), exercise.id))
                text += mine;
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
    const fs::path file = verdict_file(exercise, learner);
    std::optional<Outcome> known;
    if (exists(file)) known = static_cast<Outcome>(std::stoi(read_text(file)));
    if (known && is_done(*known)) return *known;
    if (is_untouched(chapter, exercise, learner)) return Outcome::todo;
    return known ? *known : check(exercise).outcome;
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
            solved.empty() ? chapter.shipped : learner_files(checkout_.root(), chapter);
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
