#include <exercises/generate.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace weft::exercises {
namespace {

constexpr std::size_t page_width = 100;

Lines task_comment(const Exercise& exercise, const std::string& indent) {
    Lines text{fmt::format("{} ({})", exercise.title, name_of(exercise.kind)), ""};
    append(text, exercise.task);
    append(text, {"", fmt::format("    ./weft check {0}      ./weft hint {0}", exercise.id)});
    return indented(fill_paragraphs(text, page_width - indent.size() - 3), indent + "// ");
}

Lines prediction_file(const Chapter& chapter, const Exercise& exercise) {
    Lines file = task_comment(exercise, "");
    file.emplace_back();
    append(file, chapter.sources.at(exercise.files[0]));
    append(file, {"", fmt::format("{}: below, write each line that it prints.", prediction_opening),
                  "", "*/"});
    return file;
}

void include_todo(Lines& file) {
    const auto starts_code = [](const std::string& line) {
        return line.starts_with("#include") || line.starts_with("namespace") ||
               line.starts_with("// exercise ");
    };
    file.insert(std::find_if(file.begin(), file.end(), starts_code),
                {"#include <weft/todo.hpp>", ""});
}

Lines shipped_file(const Chapter& chapter, const std::string& file) {
    for (const Exercise& exercise : chapter.exercises) {
        if (exercise.kind == Kind::predict && exercise.files[0] == file) {
            return prediction_file(chapter, exercise);
        }
    }
    Lines lines = fill_holes(chapter.sources.at(file), file,
                             [&](const Hole& hole) { return shipped_body(chapter, file, hole); });
    if (contains(code_of(lines), "todo()")) include_todo(lines);
    return lines;
}

void add_block(Lines& page, const std::string& language, const Lines& code) {
    append(page, {"", "```" + language});
    append(page, code);
    page.emplace_back("```");
}

void add_section(Lines& page, const std::string& heading, const Lines& text) {
    append(page, {"", heading});
    if (!text.empty()) page.emplace_back();
    append(page, text);
}

void add_answers(Lines& page, const std::string& label, const std::vector<Answer>& answers) {
    for (const Answer& answer : answers) {
        add_section(page, fmt::format("## {}: {}", label, answer.name), answer.remarks);
        for (const Block& block : answer.blocks) {
            add_block(page, block.is_diff ? "diff" : "cpp", block.lines);
        }
    }
}

Lines chapter_page(const Chapter& chapter) {
    Lines page{
        "# Exercises of " + chapter.name, "",
        "Each task is a comment in the file named here. `./weft watch` checks it on each save."};
    for (const Exercise& exercise : chapter.exercises) {
        Lines about;
        for (const std::string& file : exercise.files) {
            const fs::path link = fs::path(chapter.learner_path(file))
                                      .lexically_relative("exercises/" + chapter.name);
            about.push_back(fmt::format("- [{0}]({0})", link.string()));
        }
        for (std::size_t i = 0; i < exercise.hints.size(); ++i) {
            append(about, {"", fmt::format("<details><summary>Hint {}</summary>", i + 1), ""});
            append(about, exercise.hints[i]);
            append(about, {"", "</details>"});
        }
        add_section(
            page, fmt::format("## {} {} ({})", exercise.id, exercise.title, name_of(exercise.kind)),
            about);
    }
    return page;
}

// FNV-1a, since these sums are committed and must be the same on every machine.
std::string checksum(const Lines& lines) {
    std::uint64_t sum = 0xcbf29ce484222325;
    for (const char c : join_lines(lines))
        sum = (sum ^ static_cast<unsigned char>(c)) * 0x100000001b3;
    return fmt::format("{:016x}", sum);
}

Files generated_files(const Chapter& chapter) {
    Files files;
    if (chapter.exercises.empty()) return files;
    for (const auto& [file, lines] : chapter.shipped) files[chapter.learner_path(file)] = lines;
    files[chapter.learner_path("README.md")] = chapter_page(chapter);
    for (const Exercise& exercise : chapter.exercises) {
        files[fmt::format("solutions/{}/{}.md", chapter.name, exercise.stem)] =
            solution_page(chapter, exercise);
    }
    return files;
}

}  // namespace

Lines shipped_body(const Chapter& chapter, const std::string& file, const Hole& hole) {
    const Exercise& exercise = chapter.exercise(hole.id);
    const Lines& reference = chapter.sources.at(file);
    const auto holes = find_holes(reference, file);
    const Hole own = matching_hole(reference, file, hole);
    const bool comes_first = std::none_of(holes.begin(), holes.end(), [&](const Hole& other) {
        return other.id == own.id && other.begin < own.begin;
    });
    Lines body = comes_first ? task_comment(exercise, own.indent)
                             : Lines{own.indent + "// Another part of the task above."};
    const auto& blocks = exercise.stub.blocks;
    const bool has_stub = std::any_of(blocks.begin(), blocks.end(),
                                      [&](const Block& block) { return block.part == own.part; });
    append(body, has_stub || exercise.kind == Kind::debug
                     ? exercise.stub.body(own.part, own.body(reference), own.indent)
                     : Lines{own.indent + "weft::todo();"});
    return body;
}

Files shipped_files(const Chapter& chapter) {
    Files files;
    for (const Exercise& exercise : chapter.exercises) {
        for (const std::string& file : exercise.files) {
            if (!files.contains(file)) files[file] = shipped_file(chapter, file);
        }
    }
    return files;
}

Lines solution_page(const Chapter& chapter, const Exercise& exercise) {
    Lines page{fmt::format("# {} {}", exercise.id, exercise.title)};
    for (const std::string& file : exercise.files) {
        const Lines& reference = chapter.sources.at(file);
        append(page, {"", fmt::format("In `{}`:", chapter.learner_path(file))});
        if (exercise.kind == Kind::predict) add_block(page, "text", exercise.output);
        for (const Hole& hole : find_holes(reference, file)) {
            if (hole.id != exercise.id) continue;
            Lines code = hole.body(reference);
            for (std::string& line : code) {
                if (line.starts_with(hole.indent)) line.erase(0, hole.indent.size());
            }
            add_block(page, "cpp", code);
        }
    }
    add_section(page, "## Why", exercise.why);
    add_answers(page, "Tempting, but wrong", exercise.wrong);
    add_answers(page, "Also right", exercise.right);
    return page;
}

// The file .generated lists what was last written, with checksums. A file that no longer matches
// its sum, or has none, is someone's work.
Regenerated regenerate(const fs::path& root, const Chapter& chapter, bool dry_run) {
    const Files wanted = generated_files(chapter);
    const std::string list = chapter.learner_path(".generated");
    const Lines old_list = exists(root / list) ? read_lines(root / list) : Lines{};
    std::map<std::string, std::string> sums;
    for (const std::string& line : old_list) {
        if (const Lines words = words_of(line); words.size() == 2) sums[words[1]] = words[0];
    }
    for (const auto& [path, lines] : wanted) sums.try_emplace(path);

    Regenerated result;
    Lines new_list;
    for (auto& [path, sum] : sums) {
        const std::string found = exists(root / path) ? checksum(read_lines(root / path)) : "";
        const std::string goal = wanted.contains(path) ? checksum(wanted.at(path)) : "";
        if (found != goal && !found.empty() && found != sum) {
            result.kept.push_back(path);
        } else {
            sum = goal;
            if (found != goal) result.changed.push_back(path);
        }
        if (!sum.empty()) new_list.push_back(fmt::format("{} {}", sum, path));
    }
    Files updates = wanted;
    if (!new_list.empty()) updates[list] = new_list;
    if (new_list != old_list) result.changed.push_back(list);
    for (const std::string& path : dry_run ? Lines{} : result.changed) {
        if (updates.contains(path)) {
            write_text(root / path, join_lines(updates.at(path)));
        } else {
            fs::remove(root / path);
        }
    }
    return result;
}

}  // namespace weft::exercises
