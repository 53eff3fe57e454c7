// Builds one exercise with as little compiling as it can. CMake builds everything else once, and
// says how it would build the chapter's tests (see common/cmake/Recipes.cmake).
#pragma once

#include <exercises/baseline.hpp>

namespace weft::exercises {

// The commands for one test program, less their inputs and outputs.
struct Recipe {
    fs::path build_folder;
    fs::path working_folder;
    Lines compile;
    Lines link;
    Lines libraries;
    std::string version;  // changes with the flags and the precompiled header

    static Recipe read(const fs::path& build_folder, const std::string& tests);
    [[nodiscard]] bool has_sanitizer() const;
};

// The files of tests/ that an exercise needs, without the test cases of any other.
Files tests_of(const fs::path& root, const Exercise& exercise);

struct BuildOptions {
    unsigned jobs = 1;
    bool for_debugger = false;
    std::optional<Files> baseline;
};

// A program in a folder of its own, which goes when this does. Objects are kept for other builds,
// under a digest of their source and of every project header that it includes.
class Build {
public:
    Build(const fs::path& root, const Recipe& recipe, const Exercise& exercise, Files sources,
          BuildOptions options);
    Build(const Build&) = delete;
    Build& operator=(const Build&) = delete;
    ~Build();

    [[nodiscard]] const std::string& errors() const { return errors_; }  // empty on success
    [[nodiscard]] const fs::path& folder() const { return folder_; }
    [[nodiscard]] fs::path program() const { return folder_ / "exercise"; }

    // What a tool needs to parse the sources, which are in `folder`.
    [[nodiscard]] Lines parse_flags() const { return parse_flags(folder_); }

private:
    struct Unit {
        std::string file;
        fs::path tree;  // where its copy of the sources is: the learner's, or the baseline
        fs::path object;
    };

    void compile_all();
    void replace_stale_objects();
    void link();
    [[nodiscard]] Lines own_flags(const fs::path& tree) const;
    [[nodiscard]] Lines parse_flags(const fs::path& tree) const;
    [[nodiscard]] fs::path object_for(const Unit& unit) const;
    [[nodiscard]] std::string compile(const Unit& unit) const;

    fs::path root_;
    Recipe recipe_;
    const Exercise& exercise_;
    BuildOptions options_;
    fs::path folder_;
    std::vector<Unit> units_;  // in the order of linking
    std::string errors_;
};

// Removes objects and leftovers that have not been used for a week.
void prune_builds(const fs::path& build_folder);

}  // namespace weft::exercises
