#include "small_course.hpp"

#include <exercises/generate.hpp>
#include <support/catch.hpp>
#include <support/files.hpp>

namespace weft::test {
namespace {

using namespace exercises;

fs::path make_checkout(const fs::path& root) {
    fs::copy(source_path("tests/exercises/course"), root, fs::copy_options::recursive);
    for (const char* part :
         {"weft", "CMakePresets.json", "common/cmake", "common/todo", "common/command/build",
          "common/command/packages", "common/exercises/coroutines.query",
          "tests/support/include/support/catch.hpp"}) {
        create_directories((root / part).parent_path());
        fs::copy(source_path(part), root / part, fs::copy_options::recursive);
    }
    write_text(root / "ready/weft-compare", "#!/bin/sh\necho \"compare $* in $0 as $$\"\n");
    permissions(root / "ready/weft-compare", fs::perms::owner_all);
    for (const char* program : {"weft", "weft-exercises"}) {
        fs::create_symlink(built_program(program), root / "ready" / program);
    }
    return canonical(root);
}

}  // namespace

SmallCourse::SmallCourse() {
    static const ScratchFolder scratch;
    static const fs::path root = make_checkout(scratch / "a small course");
    root_ = root;
    for (const char* folder : {"exercises", "solutions", "build/progress"})
        remove_all(root_ / folder);
    Course course(root_);
    for (const std::string& name : course.chapter_names())
        regenerate(root_, course.chapter(name), false);
}

Command SmallCourse::command(const Lines& arguments) const {
    Command result{{root_ / "weft"}};
    append(result.arguments, arguments);
    return result;
}

Finished SmallCourse::weft(const Lines& arguments) const {
    Finished result = run_process(command(arguments), std::chrono::minutes{8});
    UNSCOPED_INFO(result.out << result.err);
    return result;
}

std::string SmallCourse::read(const std::string& file) const {
    return read_text(root_ / file);
}

void SmallCourse::write(const std::string& file, const std::string& text) const {
    write_text(root_ / file, text);
}

void SmallCourse::replace(const std::string& file, const std::string& from,
                          const std::string& to) const {
    REQUIRE_THAT(read(file), has_text(from));
    write(file, replace_all(read(file), from, to));
}

void SmallCourse::answer(const std::string& id, const std::string& code,
                         const std::string& file) const {
    bool written = false;
    const auto body_for = [&](const Hole& hole) -> std::optional<Lines> {
        if (hole.id != id || std::exchange(written, true)) return std::nullopt;
        return split_lines(code);
    };
    write(file, join_lines(fill_holes(split_lines(read(file)), file, body_for)));
    REQUIRE(written);
}

CourseEdit::CourseEdit(const SmallCourse& course, std::string file, const std::string& from,
                       const std::string& to)
    : course_(course), file_(std::move(file)), before_(course.read(file_)) {
    course.replace(file_, from, to);
}

CourseEdit::~CourseEdit() {
    course_.write(file_, before_);
}

}  // namespace weft::test
