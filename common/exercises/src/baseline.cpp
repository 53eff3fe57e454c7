#include <exercises/baseline.hpp>

#include <fmt/format.h>

#include <exercises/holes.hpp>
#include <exercises/workspace.hpp>
#include <weft/process.hpp>

namespace weft::exercises {
namespace {

std::string label_of(const std::string& id) {
    return fmt::format("weft_hole_{}_", replace_all(id, ".", "_"));
}

bool starts_with_any(const std::string& text, std::initializer_list<std::string_view> starts) {
    for (const std::string_view start : starts) {
        if (text.starts_with(start)) return true;
    }
    return false;
}

// Whether a statement can stand at the start of the hole, and its code cannot affect a type or a
// constant. It goes outwards by the indentation, and says no when in doubt.
bool is_inside_function(const Lines& file, const Hole& hole) {
    std::string before;
    for (std::size_t line = hole.begin; line-- > 0 && code_of({before}).empty();)
        before = file[line];
    if (!before.ends_with(';') && !before.ends_with('}') && !before.ends_with(" {")) return false;
    if (starts_with_any(code_of(hole.body(file)), {"else", "catch", "case"})) return false;
    bool inside = false;
    std::size_t depth = hole.indent.size();
    for (std::size_t line = hole.begin; line-- > 0 && depth > 0;) {
        const std::string text = trim(file[line]);
        const std::size_t indent = file[line].find_first_not_of(' ');
        if (indent >= depth || starts_with_any(text, {"//", "#"})) continue;
        if (starts_with_any(text, {"class ", "struct ", "union ", "enum ",
                                   "public:", "protected:", "private:"})) {
            break;
        }
        const bool is_statement = starts_with_any(text, {"for ", "if ", "while ", "} else"});
        for (const char* word : {"auto", "constexpr", "consteval", "always_inline", "= {"}) {
            if (!is_statement && contains(text, word)) return false;
        }
        inside = true;
        depth = indent;
    }
    return inside;
}

}  // namespace

std::optional<Files> baseline_for(const fs::path& root, const Chapter& chapter,
                                  const Exercise& exercise, const Files& learner) {
    Files baseline;
    for (const auto& [file, reference] : chapter.sources) {
        if (is_program(file)) continue;
        if (has_edits_outside_holes(chapter, file, learner)) return std::nullopt;
        Lines& lines = baseline[file] = reference;
        for (const Hole& hole :
             file.ends_with(".cpp") ? std::vector<Hole>{} : find_holes(reference, file)) {
            if (is_inside_function(reference, hole)) {
                lines[hole.begin - 1] =
                    fmt::format("asm volatile(\"{}%=:\" ::);", label_of(hole.id));
            } else if (hole.id == exercise.id) {
                return std::nullopt;
            }
        }
        lines.insert(lines.begin(), line_directive(0, root / chapter.reference_path(file)));
    }
    return baseline;
}

ObjectCode ObjectCode::read(const fs::path& object, const Exercise& exercise) {
    const Finished table = run_process({{"objdump", "--syms", object}});
    if (table.status != 0) throw std::runtime_error(table.err);
    ObjectCode code;
    for (const std::string& line : split_lines(table.out)) {  // ADDRESS FLAGS SECTION\tSIZE NAME
        const std::size_t start = line.find(" .text");
        if (start == std::string::npos) continue;
        const std::string section = line.substr(start + 1, line.find('\t') - start - 1);
        if (section.starts_with(".text._Z")) code.inline_functions.insert(section);
        if (contains(line, label_of(exercise.id))) code.with_hole.insert(section);
    }
    return code;
}

}  // namespace weft::exercises
