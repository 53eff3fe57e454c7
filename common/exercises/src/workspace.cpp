#include <exercises/workspace.hpp>

#include <fmt/format.h>

#include <algorithm>

#include <exercises/generate.hpp>

namespace weft::exercises {
namespace {

constexpr std::uintmax_t largest_file = 1 << 20;

// The code around the holes, or all of it if the markers are broken.
std::string skeleton_of(const Lines& file) {
    try {
        return code_of(fill_holes(file, "", [](const Hole&) { return Lines{"@"}; }));
    } catch (const std::runtime_error&) {
        return code_of(file);
    }
}

bool is_shared(const std::vector<Hole>& holes, const std::set<std::string>& ids) {
    return std::any_of(holes.begin(), holes.end(),
                       [&](const Hole& hole) { return !ids.contains(hole.id); });
}

Lines assemble_file(const fs::path& root, const Chapter& chapter, const std::string& file,
                    const Files& learner, const std::set<std::string>& ids) {
    const Lines& reference = chapter.sources.at(file);
    const auto holes = find_holes(reference, file);
    const bool wanted = std::any_of(holes.begin(), holes.end(),
                                    [&](const Hole& hole) { return ids.contains(hole.id); });
    const fs::path reference_path = root / chapter.reference_path(file);
    if (!wanted && !has_edits_outside_holes(chapter, file, learner)) {
        Lines result{line_directive(0, reference_path)};
        append(result, reference);
        return result;
    }

    const std::string path = chapter.learner_path(file);
    Lines own = learner.at(file);
    if (is_shared(holes, ids)) {
        for (const Hole& hole : holes) std::ignore = matching_hole(own, path, hole);
        own = fill_holes(own, path, [&](const Hole& hole) -> std::optional<Lines> {
            if (ids.contains(hole.id)) return std::nullopt;
            const Hole answer = matching_hole(reference, chapter.reference_path(file), hole);
            Lines body{line_directive(answer.begin, reference_path)};
            append(body, answer.body(reference));
            body.push_back(line_directive(hole.end, root / path));
            return body;
        });
    }
    own.insert(own.begin(), line_directive(0, root / path));
    return own;
}

// The code in the exercise's own holes; the whole file if it has the file to itself.
std::string answer_code(const Lines& file, const Lines& reference, const std::string& id) {
    const auto holes = find_holes(reference, "");
    if (!is_shared(holes, {id})) return code_of(file);
    std::string code;
    for (const Hole& hole : holes) {
        if (hole.id == id) code += code_of(matching_hole(file, "", hole).body(file));
    }
    return code;
}

// The shipped file, with each answer to another exercise that can still be found in `own`.
Lines fresh_but_for_others(const Lines& shipped, const Lines& own, const std::string& id) {
    return fill_holes(shipped, "", [&](const Hole& hole) -> std::optional<Lines> {
        if (hole.id == id) return std::nullopt;
        const std::string marker = lower(squeeze(shipped[hole.begin - 1]));
        const auto is_marker = [](const std::string& line) {
            return lower(squeeze(line)).starts_with("// exercise ");
        };
        const auto open = std::find_if(own.begin(), own.end(), [&](const std::string& line) {
            return lower(squeeze(line)) == marker;
        });
        if (open == own.end()) return std::nullopt;
        const auto close = std::find_if(open + 1, own.end(), is_marker);
        if (close == own.end() || lower(squeeze(*close)) != "// exercise end") return std::nullopt;
        return Lines(open + 1, close);
    });
}

// `own` with only the exercise's holes restored; nothing if its markers are not all in place.
std::optional<Lines> with_stub(const Chapter& chapter, const std::string& file, const Lines& own,
                               const std::string& id) try {
    const auto holes = find_holes(chapter.sources.at(file), file);
    if (!is_shared(holes, {id})) return std::nullopt;
    for (const Hole& hole : holes) std::ignore = matching_hole(own, file, hole);
    return fill_holes(own, file, [&](const Hole& hole) -> std::optional<Lines> {
        if (hole.id != id) return std::nullopt;
        return shipped_body(chapter, file, hole);
    });
} catch (const std::runtime_error&) {
    return std::nullopt;
}

fs::path new_folder_for_copies(const fs::path& root, const std::string& id) {
    for (int count = 1;; ++count) {
        fs::path folder = fmt::format("exercises/.saved/{}-{}", id, count);
        if (create_directories(root / folder)) return folder;
    }
}

}  // namespace

Files learner_files(const fs::path& root, const Chapter& chapter) {
    Files files = chapter.shipped;
    for (auto& [file, lines] : files) {
        const std::string path = chapter.learner_path(file);
        if (!exists(root / path)) continue;
        if (file_size(root / path) > largest_file) {
            throw std::runtime_error(path + " is over 1 MiB, the limit for an exercise");
        }
        const std::string text = read_text(root / path);
        if (text.find('\0') != std::string::npos) {
            throw std::runtime_error(path + " is not UTF-8 text; save it as UTF-8");
        }
        lines = split_lines(text);
    }
    return files;
}

Lines prediction_in(const Lines& file, const std::string& path) {
    const std::string text = join_lines(file);
    const std::size_t opening = lower(text).rfind(lower(prediction_opening));
    if (opening == std::string::npos) {
        throw std::runtime_error(
            fmt::format("{}: the line that starts \"{}\" is missing", path, prediction_opening));
    }
    const std::size_t first = text.find('\n', opening);
    Lines predicted;
    for (const std::string& line :
         split_lines(text.substr(first, text.find("*/", first) - first))) {
        if (!trim(line).empty()) predicted.push_back(trim(line));
    }
    return predicted;
}

bool is_untouched(const Chapter& chapter, const Exercise& exercise, const Files& learner) try {
    if (exercise.kind == Kind::predict)
        return prediction_in(learner.at(exercise.files[0]), "").empty();
    return std::all_of(exercise.files.begin(), exercise.files.end(), [&](const std::string& file) {
        const Lines& reference = chapter.sources.at(file);
        // A planted fault may well be mended from outside its hole.
        if (exercise.kind == Kind::debug && has_edits_outside_holes(chapter, file, learner))
            return false;
        return learner.at(file) == chapter.shipped.at(file) ||
               answer_code(learner.at(file), reference, exercise.id) ==
                   answer_code(chapter.shipped.at(file), reference, exercise.id);
    });
} catch (const std::runtime_error&) {
    return false;  // a check will say which marker is gone
}

bool has_edits_outside_holes(const Chapter& chapter, const std::string& file,
                             const Files& learner) {
    return learner.contains(file) && !is_program(file) &&
           learner.at(file) != chapter.shipped.at(file) &&
           skeleton_of(learner.at(file)) != skeleton_of(chapter.shipped.at(file));
}

Files assemble(const fs::path& root, const Chapter& chapter, const Files& learner,
               const std::set<std::string>& ids) {
    Files files;
    for (const auto& [file, lines] : chapter.sources) {
        files[file] = assemble_file(root, chapter, file, learner, ids);
    }
    return files;
}

Reset reset(const fs::path& root, const Chapter& chapter, const Exercise& exercise) {
    Reset result;
    for (const std::string& file : exercise.files) {
        const fs::path path = root / chapter.learner_path(file);
        const Lines& shipped = chapter.shipped.at(file);
        const Lines own = exists(path) ? read_lines(path) : Lines{};
        Lines fresh = with_stub(chapter, file, own, exercise.id).value_or(own);
        if (fresh == own) fresh = fresh_but_for_others(shipped, own, exercise.id);
        if (fresh == own) continue;
        if (exists(path)) {
            if (result.copy.empty()) result.copy = new_folder_for_copies(root, exercise.id);
            write_text(root / result.copy / path.filename(), read_text(path));
        }
        write_text(path, join_lines(fresh));
        if (skeleton_of(fresh) != skeleton_of(shipped)) result.edits_remain = true;
    }
    return result;
}

void write_editor_flags(const Course& course, const std::string& chapter) {
    const fs::path folder = course.root() / "exercises" / chapter;
    if (!is_directory(folder)) return;
    Lines flags{"-xc++", "-std=c++20", "-Iinclude", "-I../../tests/support/include",
                fmt::format("-I../../chapters/{}/src", chapter)};
    for (const std::string& name : course.chapter_names()) {
        if (name <= chapter) flags.push_back(fmt::format("-I../../chapters/{}/include", name));
    }
    for (const auto& entry : fs::directory_iterator(course.root() / "common")) {
        if (!exists(entry.path() / "include")) continue;
        flags.push_back(fmt::format("-I../../common/{}/include", entry.path().filename().string()));
    }
    write_text(folder / "compile_flags.txt", join_lines(flags));
}

}  // namespace weft::exercises
