#include <exercises/checker.hpp>

#include <fmt/format.h>

#include <algorithm>

#include <exercises/workspace.hpp>

namespace weft::exercises {
namespace {

Evidence evidence_of(const fs::path& root, const Chapter& chapter, const Files& learner) {
    Evidence evidence{root};
    for (const auto& [file, lines] : learner) evidence.learner[chapter.learner_path(file)] = lines;
    return evidence;
}

Lines command_for(const Build& build, const Exercise& exercise) {
    if (exercise.kind == Kind::predict) return {build.program()};
    return {build.program(), "[" + exercise.id + "]", "--abort"};
}

// A prediction is judged by the course's own program, whatever the learner has tried on their copy.
Files sources_for(const fs::path& root, const Chapter& chapter, const Exercise& exercise,
                  const Files& learner) {
    if (exercise.kind == Kind::predict) return assemble(root, chapter, chapter.shipped, {});
    return assemble(root, chapter, learner, {exercise.id});
}

Verdict run_prediction(const Build& build, const Exercise& exercise, const Lines& predicted) {
    const Finished run = run_guarded(command_for(build, exercise), build.folder());
    if (run.status != 0) {
        return {Outcome::crashed, "the program to predict did not end well.", split_lines(run.err)};
    }
    Verdict verdict = judge_prediction(predicted, split_lines(run.out));
    verdict.details.emplace_back();
    append(verdict.details, fill_paragraphs(exercise.why, 96));
    return verdict;
}

void require_built(const Build& build, const Evidence& evidence) {
    if (build.errors().empty()) return;
    throw std::runtime_error("your answer " + trim(judge_build(evidence, build.errors()).text()));
}

// Parsing takes clang seconds, so it is asked only if a line that the learner wrote awaits.
bool adds_an_await(const Lines& own, const Lines& shipped) {
    return std::any_of(own.begin(), own.end(), [&](const std::string& line) {
        return (contains(line, "co_await") || contains(line, "co_yield")) &&
               std::find(shipped.begin(), shipped.end(), line) == shipped.end();
    });
}

Lines traps_in(const Build& build, const Exercise& exercise, const Evidence& evidence,
               const Chapter& chapter, const Files& learner) {
    auto tool = find_program("clang-query-19");
    if (!tool) tool = find_program("clang-query");
    Lines command{tool.value_or(""), "-f", evidence.root / "common/exercises/coroutines.query"};
    for (const std::string& file : exercise.files) {
        if (adds_an_await(learner.at(file), chapter.shipped.at(file))) {
            command.push_back(build.folder() / file);
        }
    }
    if (!tool || command.size() == 3) return {};
    append(command, {"--", "-xc++", "-w"});
    append(command, build.parse_flags());
    return describe_traps(evidence, run_process({command}).out);
}

}  // namespace

std::string Checker::preset_for(const Exercise& exercise) const {
    return options_.preset.empty() ? exercise.preset : options_.preset;
}

Recipe Checker::recipe_for(const Exercise& exercise) const {
    return Recipe::read(checkout_.build_folder(preset_for(exercise)), exercise.tests);
}

void Checker::prepare(const std::vector<const Exercise*>& exercises) const {
    std::map<std::string, std::set<std::string>> targets;
    for (const Exercise* exercise : exercises) {
        targets[preset_for(*exercise)].insert("recipe_" + exercise->tests);
    }
    for (const auto& [preset, recipes] : targets) {
        checkout_.build(preset, {recipes.begin(), recipes.end()});
        prune_builds(checkout_.build_folder(preset));
    }
}

Verdict Checker::run_tests(const Build& build, const Exercise& exercise,
                           const Evidence& evidence) const {
    // The report goes to a file, where nothing that the program prints can pass for it.
    const fs::path report = build.folder() / "report.xml";
    Lines command = command_for(build, exercise);
    append(command, {"--reporter", "xml", "--out", report});
    write_text(report, "");
    Finished run = run_guarded(command, build.folder());
    run.err = with_source_lines(run.err, build.program());
    return judge_tests(evidence, run, parse_test_report(read_text(report)));
}

Verdict Checker::check(const Chapter& chapter, const Exercise& exercise, const Files& learner,
                       const std::function<bool(const Verdict&)>& again) const {
    const fs::path& root = checkout_.root();
    const bool predict = exercise.kind == Kind::predict;
    Files sources;
    Lines predicted;
    try {
        const std::string& file = exercise.files[0];
        if (predict) predicted = prediction_in(learner.at(file), chapter.learner_path(file));
        sources = sources_for(root, chapter, exercise, learner);
    } catch (const std::runtime_error& fault) {
        return {Outcome::does_not_compile,
                "cannot tell where your answer is.",
                {fault.what(), "Put the line back, or run ./weft reset " + exercise.id +
                                   ", which keeps a copy."}};
    }
    if (predict && predicted.empty()) {
        return {
            Outcome::todo,
            "no prediction yet.",
            {"Write it in the comment at the end of " + chapter.learner_path(exercise.files[0])}};
    }

    const Evidence evidence = evidence_of(root, chapter, learner);
    const Build build(
        root, recipe_for(exercise), exercise, sources,
        {.jobs = options_.jobs,
         .baseline = baseline_for(root, chapter, exercise, predict ? Files{} : learner)});
    if (!build.errors().empty()) return judge_build(evidence, build.errors());
    const auto run = [&] {
        return predict ? run_prediction(build, exercise, predicted)
                       : run_tests(build, exercise, evidence);
    };
    Verdict verdict = run();
    while (again && again(verdict)) verdict = run();
    const bool went_wrong =
        verdict.outcome == Outcome::failed || verdict.outcome == Outcome::crashed;
    if (options_.look_for_traps && went_wrong && !predict) {
        append(verdict.details, traps_in(build, exercise, evidence, chapter, learner));
    }
    return verdict;
}

int Checker::debug(const Chapter& chapter, const Exercise& exercise, const Files& learner) const {
    const fs::path& root = checkout_.root();
    const Build build(root, recipe_for(exercise), exercise,
                      sources_for(root, chapter, exercise, learner), {options_.jobs, true});
    require_built(build, evidence_of(root, chapter, learner));
    // The leak check cannot run under a debugger, and an abort stops it at a sanitizer's finding.
    Lines gdb{"env", "ASAN_OPTIONS=detect_leaks=0:abort_on_error=1", "gdb", "--quiet", "--args"};
    append(gdb, command_for(build, exercise));
    if (exercise.kind != Kind::predict) gdb.emplace_back("--break");
    return run_attached(gdb);
}

Finished Checker::draw(const Chapter& chapter, const Exercise& exercise, const Files& learner,
                       const std::string& file) const {
    const fs::path& root = checkout_.root();
    checkout_.build(preset_for(exercise), {"recipe_drawing_main"});
    Recipe recipe = recipe_for(exercise);
    const Lines drawing = Recipe::read(recipe.build_folder, "drawing_main").libraries;
    recipe.libraries.insert(recipe.libraries.begin(), drawing.begin(), drawing.end());
    recipe.link.emplace_back("-Wl,--undefined=main");
    const Build build(root, recipe, exercise, sources_for(root, chapter, exercise, learner),
                      {options_.jobs});
    require_built(build, evidence_of(root, chapter, learner));
    Lines command{"env", "WEFT_TIMELINE=" + (file == "-" ? file : fs::absolute(file).string())};
    append(command, command_for(build, exercise));
    if (exercise.kind != Kind::predict) append(command, {"--out", "report.txt"});
    return run_guarded(command, build.folder());
}

}  // namespace weft::exercises
