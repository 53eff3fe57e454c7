#include <exercises/course.hpp>

#include <fmt/format.h>

#include <algorithm>

#include <exercises/generate.hpp>

namespace weft::exercises {
namespace {

int number_of(const Exercise& exercise) {
    return std::atoi(exercise.stem.c_str());
}

// Each block must have a hole to go in, and each diff must fit it.
void check_answer(const Chapter& chapter, const Exercise& exercise, const Answer& answer,
                  const std::map<std::string, Lines>& solution) try {
    for (const Block& block : answer.blocks) {
        const auto part = solution.find(block.part);
        if (part == solution.end()) {
            throw std::runtime_error(fmt::format("{} has no line \"// exercise {}\"", chapter.name,
                                                 trim(exercise.id + " " + block.part)));
        }
        std::ignore = answer.body(block.part, part->second, "");
    }
} catch (const std::runtime_error& fault) {
    throw std::runtime_error(
        fmt::format("{}, in \"{}\": {}", exercise.description_path(), answer.name, fault.what()));
}

void find_files(const Chapter& chapter, Exercise& exercise) {
    const auto fail = [&](const std::string& fault) {
        throw std::runtime_error(exercise.description_path() + ": " + fault);
    };
    if (exercise.kind == Kind::predict) {
        exercise.files = {"exercises/" + exercise.stem + ".cpp"};
        if (!chapter.sources.contains(exercise.files[0])) fail(exercise.stem + ".cpp is missing");
        return;
    }
    std::map<std::string, Lines> solution;
    for (const auto& [file, lines] : chapter.sources) {
        for (const Hole& hole : find_holes(lines, chapter.reference_path(file))) {
            if (hole.id != exercise.id) continue;
            if (!solution.emplace(hole.part, hole.body(lines)).second) {
                fail("name each of its holes, as in \"// exercise " + hole.id + " push\"");
            }
            if (exercise.files.empty() || exercise.files.back() != file)
                exercise.files.push_back(file);
        }
    }
    if (solution.empty())
        fail("no file of the chapter has a line \"// exercise " + exercise.id + "\"");
    check_answer(chapter, exercise, exercise.stub, solution);
    for (const Answer& answer : exercise.wrong) check_answer(chapter, exercise, answer, solution);
    for (const Answer& answer : exercise.right) check_answer(chapter, exercise, answer, solution);
}

void check_numbers(const Chapter& chapter) {
    for (const Exercise& exercise : chapter.exercises) {
        if (&chapter.exercise(exercise.id) == &exercise) continue;
        throw std::runtime_error(exercise.description_path() +
                                 ": another exercise has this number");
    }
    for (const auto& [file, lines] : chapter.sources) {
        for (const Hole& hole : find_holes(lines, chapter.reference_path(file))) {
            const auto owns = [&](const Exercise& exercise) { return exercise.id == hole.id; };
            if (std::any_of(chapter.exercises.begin(), chapter.exercises.end(), owns)) continue;
            throw std::runtime_error(
                fmt::format("{}:{}: no file in chapters/{}/exercises describes {}",
                            chapter.reference_path(file), hole.begin, chapter.name, hole.id));
        }
    }
}

Chapter read_chapter(const fs::path& root, const std::string& name) {
    Chapter chapter{name};
    const fs::path folder = root / "chapters" / name;
    for (const std::string& file : files_under(folder)) {
        const fs::path path = folder / file;
        if (path.filename().string().starts_with('.')) continue;
        const bool is_code = file.ends_with(".hpp") || file.ends_with(".cpp");
        if (file.starts_with("include/") || file.starts_with("src/") ||
            (is_program(file) && is_code)) {
            chapter.sources[file] = read_lines(path);
        } else if (is_program(file) && file.ends_with(".md")) {
            chapter.exercises.push_back(parse_exercise(name, path.stem(), read_lines(path)));
        }
    }
    std::sort(chapter.exercises.begin(), chapter.exercises.end(),
              [](const Exercise& a, const Exercise& b) { return number_of(a) < number_of(b); });
    check_numbers(chapter);
    for (Exercise& exercise : chapter.exercises) find_files(chapter, exercise);
    chapter.shipped = shipped_files(chapter);
    return chapter;
}

}  // namespace

bool is_program(const std::string& file) {
    return file.starts_with("exercises/");
}

bool is_in_runtime(const Exercise& exercise) {
    return !std::all_of(exercise.files.begin(), exercise.files.end(), is_program);
}

const Exercise& Chapter::exercise(const std::string& id) const {
    for (const Exercise& candidate : exercises) {
        if (candidate.id == id) return candidate;
    }
    throw NoSuchExercise(fmt::format("there is no exercise {}. See: ./weft list", id));
}

std::string Chapter::reference_path(const std::string& file) const {
    return fmt::format("chapters/{}/{}", name, file);
}

std::string Chapter::learner_path(const std::string& file) const {
    return fmt::format("exercises/{}/{}", name,
                       file.substr(is_program(file) ? file.find('/') + 1 : 0));
}

Course::Course(fs::path root) : root_(std::move(root)) {
    for (const auto& entry : fs::directory_iterator(root_ / "chapters")) {
        const std::string name = entry.path().filename();
        if (name.find('_') == 2 && std::atoi(name.c_str()) > 0) names_.push_back(name);
    }
    std::sort(names_.begin(), names_.end());
}

const Chapter& Course::chapter(const std::string& name) {
    if (!chapters_.contains(name)) chapters_[name] = read_chapter(root_, name);
    return chapters_.at(name);
}

Lines Course::chapter_names(const std::string& choice) const {
    if (choice.empty()) return names_;
    const std::string word = lower(trim(choice.substr(0, choice.find('.'))));
    for (const std::string& name : names_) {
        if (word == name || word == name.substr(0, 2) || "0" + word == name.substr(0, 2))
            return {name};
    }
    throw NoSuchExercise(
        fmt::format("\"{}\" is no chapter, such as 05, or exercise, such as 05.2", choice));
}

std::vector<const Exercise*> Course::select(const std::string& choice) {
    std::vector<const Exercise*> chosen;
    for (const std::string& name : chapter_names(choice)) {
        if (const std::size_t dot = choice.find('.'); dot != std::string::npos) {
            return {&chapter(name).exercise(name.substr(0, 2) + trim(choice.substr(dot)))};
        }
        for (const Exercise& exercise : chapter(name).exercises) chosen.push_back(&exercise);
    }
    return chosen;
}

}  // namespace weft::exercises
