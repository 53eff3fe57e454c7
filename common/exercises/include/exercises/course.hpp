// The chapters and their exercises, read from chapters/.
#pragma once

#include <exercises/exercise.hpp>

namespace weft::exercises {

struct Chapter {
    std::string name;
    Files sources;  // the C++ in include/, src/ and exercises/
    std::vector<Exercise> exercises;
    Files shipped;  // the learner's copies of `sources`, before any edit

    [[nodiscard]] const Exercise& exercise(const std::string& id) const;

    // Where one of `sources` is, and where the learner's copy is, from the root of the checkout.
    [[nodiscard]] std::string reference_path(const std::string& file) const;
    [[nodiscard]] std::string learner_path(const std::string& file) const;
};

// Whether a file of a chapter is a program of one exercise, and no part of the runtime.
bool is_program(const std::string& file);
bool is_in_runtime(const Exercise& exercise);

// Reads each chapter when it is first asked for, so a fault in one does not stop work on another.
class Course {
public:
    explicit Course(fs::path root);

    [[nodiscard]] const fs::path& root() const { return root_; }
    const Chapter& chapter(const std::string& name);
    const Chapter& chapter_of(const Exercise& exercise) { return chapter(exercise.chapter); }

    // The chapters that "06", "6", "06_tasks" or "06.2" means; all of them for "".
    [[nodiscard]] Lines chapter_names(const std::string& choice = "") const;

    // The exercises that the same words mean, in order. Throws if a choice names nothing.
    std::vector<const Exercise*> select(const std::string& choice = "");

private:
    fs::path root_;
    Lines names_;
    std::map<std::string, Chapter> chapters_;
};

struct NoSuchExercise : std::runtime_error {
    using std::runtime_error::runtime_error;
};

}  // namespace weft::exercises
