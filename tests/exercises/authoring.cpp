// The format of an exercise, what is generated from it, and the verifier.
#include <exercises/generate.hpp>
#include <support/catch.hpp>

#include "small_course.hpp"

using namespace weft::exercises;
using namespace weft::test;
using weft::replace_all;
using weft::split_lines;

namespace {

const std::string count_page = "chapters/01_counting/exercises/1_count.md";
const std::string sum_page = "chapters/01_counting/exercises/2_sum.md";
const std::string reference = "chapters/01_counting/src/counting.cpp";

}  // namespace

TEST_CASE("a generated file has the task and the stub, and not the answer") {
    const SmallCourse course;
    const std::string file = course.read(counting);
    CHECK_THAT(file, has_text("    // Return the numbers from 1 to `last`, in order.\n"));
    CHECK_THAT(file, has_text("    weft::todo();\n    // exercise end\n"));
    CHECK_THAT(file, !has_text("push_back"));
    CHECK_THAT(course.read("solutions/01_counting/1_count.md"),
               has_text("numbers.push_back(number);"));
    CHECK(course.weft({"generate", "--check"}).status == 0);
}

TEST_CASE("a diff changes the lines that it names, at the solution's depth") {
    const Answer answer{
        .blocks = {{"", true, {" if (a) {", "-    b();", "+    c();", "+    d();"}}}};
    CHECK(answer.body("", {"    if (a) {", "        b();", "    }"}, "    ") ==
          Lines{"    if (a) {", "        c();", "        d();", "    }"});
    CHECK_THROWS_WITH(answer.body("", {"if (a) {", "b();", "if (a) {", "b();"}, ""),
                      has_text("twice"));
}

TEST_CASE("a fault in a description or a marker is named with its file") {
    const SmallCourse course;
    const auto [file, from, to, message] =
        GENERATE(table<std::string, std::string, std::string, std::string>({
            {count_page, "kind: build", "kind: quiz", "say kind:"},
            {count_page, "## Why", "## Hint", "three \"## Hint\""},
            {count_page, "## Why", "## Because", "\"Because\" is none of"},
            {count_page, "shows: the first difference", "", "needs a shows: line"},
            {count_page, "```cpp", "```cpp other", "no line \"// exercise 01.1 other\""},
            {sum_page, "-int sum = 0;", "-int sum = 7;", "not together in the solution"},
            {reference, "exercise 01.2", "exercise 01.9", "describes 01.9"},
            {reference, "return numbers;\n    // exercise end", "return numbers;", "closes this"},
        }));
    const CourseEdit edit(course, file, from, to);
    CHECK_THROWS_WITH(Course(course.root()).chapter("01_counting"),
                      has_text(file) && has_text(message));
    CHECK(Course(course.root()).select("02").size() == 2);
}

TEST_CASE("a description reads the same with a BOM, CRLF, other case and stray spaces") {
    const SmallCourse course;
    std::string text = replace_all(course.read(sum_page), "kind: build", "Kind :  BUILD");
    text = "\xEF\xBB\xBF\n" + replace_all(replace_all(text, "## Wrong", "## WRONG"), "\n", " \r\n");
    const Exercise exercise = parse_exercise("01_counting", "2_sum", split_lines(text));
    CHECK(exercise.title == "Add them up");
    CHECK(exercise.wrong.at(0).shows == "an empty sum is zero");
}

TEST_CASE("regenerating updates what is untouched and spares what is edited") {
    const SmallCourse course;
    course.answer("01.2", sum_by_formula);
    const std::string edited = course.read(counting);
    const CourseEdit edit(course, count_page, "# Count up", "# Count upwards");
    CHECK(course.weft({"generate", "--check"}).status == 1);
    CHECK_THAT(course.read("solutions/01_counting/1_count.md"), !has_text("upwards"));
    for (int round = 0; round < 2; ++round) {
        CHECK_THAT(course.weft({"generate"}).out, has_text("left alone: " + counting));
        CHECK(course.read(counting) == edited);
    }
    CHECK_THAT(course.read("solutions/01_counting/1_count.md"), has_text("upwards"));
}

TEST_CASE("regenerating removes the files of a dropped exercise, unless they were edited") {
    const SmallCourse course;
    course.answer("01.2", sum_by_formula);
    regenerate(course.root(), Chapter{"01_counting"}, false);
    CHECK(files_under(course.root() / "exercises/01_counting") ==
          Lines{".generated", "src/counting.cpp"});
}

TEST_CASE("the verifier accepts a sound course of all four kinds") {
    const auto result = SmallCourse().weft({"verify"});
    CHECK(result.status == 0);
    CHECK_THAT(result.out, has_text("5 exercises, 14 answers: 0 faults, 0 skipped"));
}

TEST_CASE("the verifier finds each way in which an exercise can be unsound") {
    const SmallCourse course;
    const auto [from, to, only, message] =
        GENERATE(table<std::string, std::string, std::string, std::string>({
            {"+int sum = 1;", "+int sum{};", "wrong", "it must fail, but the tests pass"},
            {"shows: an empty sum is zero", "shows: a leak", "wrong", "must show \"a leak\""},
            {"(last + 1) / 2", "last", "right", "it must pass"},
            {"## Why", "## Stub\n```\nreturn 0;\n```\n## Why", "stub", "needs a shows: line"},
            {"## Why", "## Stub\n```\nreturn\n```\n## Why", "stub", "it must compile"},
        }));
    const CourseEdit edit(course, sum_page, from, to);
    const auto result = course.weft({"verify", "01.2", "--only", only});
    CHECK(result.status == 1);
    CHECK_THAT(result.out, has_text(message));
}
