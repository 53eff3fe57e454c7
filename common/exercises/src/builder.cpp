#include <exercises/builder.hpp>

#include <algorithm>
#include <set>

#include <exercises/parallel.hpp>
#include <weft/process.hpp>

namespace weft::exercises {
namespace {

constexpr std::chrono::minutes tool_limit{10};

Lines include_folders(const Lines& flags) {
    Lines folders;
    for (const std::string& flag : flags) {
        if (flag.starts_with("-I")) folders.push_back(flag.substr(2));
    }
    return folders;
}

// Adds to `text` the file and every header that it may include from `folders`.
void add_with_headers(const fs::path& file, const Lines& folders, std::set<fs::path>& seen,
                      std::string& text) {
    if (!seen.insert(file.lexically_normal()).second) return;
    const std::string content = read_text(file);
    text += content;
    for (auto at = content.find("include"); at != std::string::npos;
         at = content.find("include", at + 1)) {
        const std::size_t open = content.find_first_not_of(" \t", at + 7);
        if (open == std::string::npos || (content[open] != '<' && content[open] != '"')) continue;
        const std::string name =
            content.substr(open + 1, content.find_first_of(">\"\n", open + 1) - open - 1);
        Lines places{file.parent_path()};
        append(places, folders);
        for (const std::string& place : places) {
            std::error_code not_a_path;
            if (!is_regular_file(fs::path(place) / name, not_a_path)) continue;
            add_with_headers(fs::path(place) / name, folders, seen, text);
            break;
        }
    }
}

std::string run_tool(const Lines& command, const fs::path& folder) {
    const Finished result = run_process({command, {"LC_ALL=C"}, folder}, tool_limit);
    if (result.status == 0) return "";
    return result.err.empty() ? command[0] + " was ended by a signal, or ran too long" : result.err;
}

}  // namespace

Build::Build(const fs::path& root, const Recipe& recipe, const Exercise& exercise, Files sources,
             BuildOptions options)
    : root_(root),
      recipe_(recipe),
      exercise_(exercise),
      options_(std::move(options)),
      folder_(recipe.build_folder / "checks" / unique_name()) {
    sources.merge(tests_of(root, exercise));

    // The chapter's own library gives way to objects made from `sources`.
    const auto is_own = [&](const std::string& word) {
        return word.ends_with("libweft_" + exercise.chapter + ".a");
    };
    const bool links_chapter = std::erase_if(recipe_.libraries, is_own) > 0;
    const bool predict = exercise.kind == Kind::predict;
    if (predict) {
        // What is forced into a test program would bring in Catch2, and with it a second main.
        std::erase_if(recipe_.link, [](auto& word) { return word.starts_with("-Wl,-u,"); });
    }
    const fs::path base = options_.baseline ? folder_ / "baseline" : folder_;
    for (const auto& [file, lines] : options_.baseline.value_or(Files{})) {
        write_text(base / file, join_lines(lines));
    }
    for (const auto& [file, lines] : sources) {
        write_text(folder_ / file, join_lines(lines));
        if (!file.ends_with(".cpp")) continue;
        const bool own = std::count(exercise.files.begin(), exercise.files.end(), file) > 0;
        if (own || (file.starts_with("tests/") && !predict)) {
            units_.insert(units_.begin(), {file, folder_});  // these take longest, so they go first
        } else if (file.starts_with("src/") && links_chapter) {
            units_.push_back({file, base});
        }
    }
    create_directories(recipe_.build_folder / "objects");
    compile_all();
    if (errors_.empty() && options_.baseline) replace_stale_objects();
    if (errors_.empty()) link();
}

Build::~Build() {
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
}

void Build::compile_all() {
    Lines faults(units_.size());
    std::atomic<bool> failed = false;
    for_each_index(units_.size(), options_.jobs, [&](std::size_t i) {
        if (failed || !units_[i].object.empty()) return;
        units_[i].object = object_for(units_[i]);
        faults[i] = compile(units_[i]);
        if (!faults[i].empty()) failed = true;
    });
    for (const std::string& fault : faults) errors_ += fault;
}

// A baseline object is stale if it has a function with a hole of which no new object has a copy.
void Build::replace_stale_objects() {
    std::set<std::string> replaced;
    for (Unit& unit : units_) {
        ObjectCode code = ObjectCode::read(unit.object, exercise_);
        if (!std::includes(replaced.begin(), replaced.end(), code.with_hole.begin(),
                           code.with_hole.end())) {
            unit = {unit.file, folder_};
        }
        if (unit.tree == folder_) replaced.merge(code.inline_functions);
    }
    std::stable_partition(units_.begin(), units_.end(),
                          [&](const Unit& unit) { return unit.tree == folder_; });
    compile_all();
}

// The learner's objects come first, so that their inline functions are the ones linked.
void Build::link() {
    Lines command = recipe_.link;
    for (const Unit& unit : units_) command.push_back(unit.object);
    append(command, {"-o", program()});
    append(command, recipe_.libraries);
    errors_ = run_tool(command, recipe_.working_folder);
}

Lines Build::own_flags(const fs::path& tree) const {
    return {"-I" + (tree / "include").string(), "-I" + (tree / "exercises").string(),
            "-I" + (root_ / "tests" / exercise_.tests).string(),
            "-I" + (root_ / "common/todo/include").string()};
}

Lines Build::parse_flags(const fs::path& tree) const {
    Lines flags = own_flags(tree);
    for (const std::string& flag : recipe_.compile) {
        if (flag.starts_with("-I") || flag.starts_with("-D") || flag.starts_with("-std=")) {
            flags.push_back(flag);
        }
    }
    return flags;
}

fs::path Build::object_for(const Unit& unit) const {
    std::string text = recipe_.version + (options_.for_debugger ? "-g" : "");
    std::set<fs::path> seen;
    add_with_headers(unit.tree / unit.file, include_folders(parse_flags(unit.tree)), seen, text);
    return recipe_.build_folder / "objects" / (digest(text) + ".o");
}

std::string Build::compile(const Unit& unit) const {
    std::error_code absent;
    last_write_time(unit.object, fs::file_time_type::clock::now(), absent);
    if (!absent) return "";

    Lines command{recipe_.compile[0]};
    append(command, own_flags(unit.tree));
    command.insert(command.end(), recipe_.compile.begin() + 1, recipe_.compile.end());
    append(command, {"-Wno-unused", "-Wno-unused-parameter", "-Werror=return-type",
                     "-fdiagnostics-color=never"});
    if (!options_.for_debugger) {
        // Line numbers are all that a sanitizer needs, and addr2line misreads clang's in DWARF 5.
        // g++ drops the helpers of the test cases that were left out only if it may reorder them.
        const bool is_clang = contains(recipe_.version, "-Xclang");
        append(command, {is_clang ? "-gdwarf-4" : "-ftoplevel-reorder", "-g1"});
    }
    const fs::path draft = unit.tree / (unit.file + ".o");
    append(command, {"-c", unit.tree / unit.file, "-o", draft});
    std::string fault = run_tool(command, recipe_.working_folder);
    if (fault.empty()) fs::rename(draft, unit.object);
    return fault;
}

void prune_builds(const fs::path& build_folder) {
    const auto oldest = fs::file_time_type::clock::now() - std::chrono::weeks{1};
    for (const char* name : {"objects", "checks"}) {
        std::error_code gone;  // another check may be pruning too
        for (const auto& entry : fs::directory_iterator(build_folder / name, gone)) {
            if (entry.last_write_time(gone) < oldest) fs::remove_all(entry.path(), gone);
        }
    }
}

}  // namespace weft::exercises
