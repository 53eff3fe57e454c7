// A checkout of the small course in course/, with the real script, commands and CMake helpers.
#pragma once

#include <exercises/text.hpp>
#include <weft/process.hpp>

namespace weft::test {

inline const std::string counting = "exercises/01_counting/src/counting.cpp";
inline const std::string sum_by_formula = "return last * (last + 1) / 2;";

// All tests share one copy, and so its builds. Each starts with exercises/ as handed out.
class SmallCourse {
public:
    SmallCourse();

    [[nodiscard]] const std::filesystem::path& root() const { return root_; }
    [[nodiscard]] Command command(const exercises::Lines& arguments) const;
    Finished weft(const exercises::Lines& arguments) const;

    [[nodiscard]] std::string read(const std::string& file) const;
    void write(const std::string& file, const std::string& text) const;
    void replace(const std::string& file, const std::string& from, const std::string& to) const;

    // Writes `code` into the first hole of the exercise, as a learner would.
    void answer(const std::string& id, const std::string& code,
                const std::string& file = counting) const;

private:
    std::filesystem::path root_;
};

// Edits one of the course's own files for as long as it lives.
class CourseEdit {
public:
    CourseEdit(const SmallCourse& course, std::string file, const std::string& from,
               const std::string& to);
    CourseEdit(const CourseEdit&) = delete;
    CourseEdit& operator=(const CourseEdit&) = delete;
    ~CourseEdit();

private:
    const SmallCourse& course_;
    std::string file_;
    std::string before_;
};

}  // namespace weft::test
