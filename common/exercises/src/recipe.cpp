#include <fmt/format.h>

#include <algorithm>

#include <exercises/builder.hpp>

namespace weft::exercises {
namespace {

// Blanks the test cases that lack the tag, which keeps the line numbers. A case runs from its macro
// in the first column to the next brace in the first column, as clang-format lays it out.
// Returns false if the file has test cases, but none with the tag.
bool keep_tagged_cases(Lines& file, const std::string& tag) {
    bool has_cases = false;
    bool has_tagged = false;
    for (std::size_t line = 0; line < file.size(); ++line) {
        if (!file[line].starts_with("TEST_CASE") && !file[line].starts_with("TEMPLATE_TEST_CASE")) {
            continue;
        }
        std::size_t last = line;
        std::string text = file[line];
        const auto in_raw_string = [&] {
            const std::size_t opened = text.rfind("R\"(");
            return opened != std::string::npos && text.find(")\"", opened) == std::string::npos;
        };
        const bool one_line = file[line].ends_with('}');
        while (!one_line && last + 1 < file.size() &&
               (!file[last].starts_with('}') || in_raw_string())) {
            text += file[++last];
        }
        has_cases = true;
        has_tagged = has_tagged || contains(text, tag);
        for (std::size_t i = line; i <= last && !contains(text, tag); ++i) file[i].clear();
        line = last;
    }
    return has_tagged || !has_cases;
}

}  // namespace

Recipe Recipe::read(const fs::path& build_folder, const std::string& tests) {
    const fs::path compile_file = build_folder / "recipes" / (tests + ".compile");
    const Lines compile = read_lines(compile_file);
    const Lines link = read_lines(build_folder / "recipes" / (tests + ".link"));
    Recipe recipe{build_folder, compile.at(0)};
    for (std::size_t i = 1; i < compile.size(); ++i) {
        const std::string& word = compile[i];
        if (word == "-MT" || word == "-MF" || word == "-o" || word == "-c") {
            ++i;
        } else if (word != "-MD" && word != "-Werror") {
            recipe.compile.push_back(word);
        }
    }
    const auto output = std::find(link.begin(), link.end(), "-o");
    std::copy_if(link.begin() + 1, output, std::back_inserter(recipe.link),
                 [](const std::string& word) { return !word.ends_with(".o"); });
    recipe.libraries.assign(output + 2, link.end());
    recipe.version = fmt::format("{}{}", join_lines(recipe.compile),
                                 last_write_time(compile_file).time_since_epoch().count());
    return recipe;
}

bool Recipe::has_sanitizer() const {
    return contains(join_lines(compile), "-fsanitize=");
}

Files tests_of(const fs::path& root, const Exercise& exercise) {
    const fs::path folder = root / "tests" / exercise.tests;
    const std::string tag = "[" + exercise.id + "]";
    Files tests;
    bool found = false;
    for (const std::string& file : files_under(folder)) {
        if (!file.ends_with(".cpp") || contains(file, "/")) continue;
        Lines lines = read_lines(folder / file);
        if (!keep_tagged_cases(lines, tag)) continue;
        found = found || contains(join_lines(lines), tag);
        lines.insert(lines.begin(), line_directive(0, folder / file));
        tests["tests/" + file] = lines;
    }
    if (!found && exercise.kind != Kind::predict) {
        throw std::runtime_error(
            fmt::format("no test in tests/{} has the tag {}", exercise.tests, tag));
    }
    return tests;
}

}  // namespace weft::exercises
