// The exercises, as a learner meets them.
#include <support/catch.hpp>
#include <support/skip.hpp>
#include <weft/json.hpp>

#include "small_course.hpp"

using namespace weft::exercises;
using namespace weft::test;
using weft::Json;
using weft::replace_all;

namespace {

std::string status_of(const SmallCourse& course, const std::string& id) {
    return Json::parse(course.weft({"list", id, "--json"}).out).array().at(0).at("status").string();
}

std::string rejection_of(const SmallCourse& course, const std::string& code) {
    course.answer("01.2", code);
    const auto result = course.weft({"check", "01.2"});
    CHECK(result.status == 1);
    return result.out;
}

void include(const SmallCourse& course, const std::string& header) {
    course.write(counting, "#include <" + header + ">\n" + course.read(counting));
}

}  // namespace

TEST_CASE("with no ID, check points at the first unsolved exercise") {
    const auto result = SmallCourse().weft({"check"});
    CHECK(result.status == 1);
    CHECK_THAT(result.out,
               has_text("01.1 Count up: not written yet.") && has_text(counting + ":14"));
}

TEST_CASE("an answer passes whatever stands in the other holes of its file") {
    const SmallCourse course;
    course.answer("01.1", "this is not C++ {");
    course.answer("01.2", "int sum = 0;\nfor (int n : count_to(last)) sum += n;\nreturn sum;");
    CHECK(course.weft({"check", "1.2"}).status == 0);
}

TEST_CASE("a change to a header reaches the tests, and earlier chapters need not be solved") {
    const SmallCourse course;
    const std::string line = "exercises/02_lines/include/weft/line.hpp";
    CHECK(course.weft({"check", "02.1"}).status == 1);
    course.answer("02.1", "waiting_.push_back(number);", line);
    CHECK(course.weft({"check", "02.1"}).status == 0);
}

TEST_CASE("an edit inside an inline function recompiles one file that has it, and no other") {
    const SmallCourse course;
    const std::string line = "exercises/02_lines/include/weft/line.hpp";
    const CourseEdit edit(course, "tests/02_lines/line.cpp", "CHECK(weft::first",
                          "weft::Line own;\nown.join(0);\nown.serve();\nCHECK(weft::first");
    const auto objects = [&] { return files_under(course.root() / "build/asan/objects").size(); };
    CHECK(course.weft({"check", "02.1"}).status == 1);
    const std::size_t before = objects();
    course.answer("02.1", "waiting_.emplace_back(number);", line);
    CHECK(course.weft({"check", "02.1"}).status == 0);
    CHECK(objects() == before + 1);

    // A new member changes the class in every file.
    course.replace(line, "private:", "private:\nstd::vector<int> served_{1, 2};");
    CHECK(course.weft({"check", "02.1"}).status == 0);
    CHECK(objects() == before + 3);
}

TEST_CASE("a verdict leads with the one thing to look at") {
    const SmallCourse course;
    SECTION("the first compiler error, at the learner's line") {
        const std::string out = rejection_of(course, "return first_slip +\n second_slip;");
        CHECK_THAT(out, has_text("does not compile") && has_text(counting + ":20:"));
        CHECK_THAT(out, has_text("20 | return first_slip +") && !has_text("second_slip"));
    }
    SECTION("the line of a crash") {
        CHECK_THAT(rejection_of(course, "int* sum = new int(last);\ndelete sum;\nreturn *sum;"),
                   has_text("crashed: heap-use-after-free") && has_text("22 | return *sum;") &&
                       has_text("21 | delete sum;"));
    }
    SECTION("an exception's message, without its control characters") {
        include(course, "cstdio");
        CHECK_THAT(
            rejection_of(course, "std::fputs(\"\\033[2J\", stderr);\nreturn count_to(0).at(1);"),
            has_text("exception") && has_text("�[2J") && !has_text("\033"));
    }
    SECTION("what a hung program says on SIGQUIT, and where it was") {
        include(course, "csignal");
        const std::string code =
            R"(std::signal(SIGQUIT, [](int) { std::fputs("main waits\n", stderr); });
                                    for (volatile bool spin = true; spin;) continue;
                                    return 0;)";
        CHECK_THAT(rejection_of(course, code),
                   has_text("did not finish") && has_text("main waits") && has_text("spin = true"));
    }
    SECTION("a marker that is gone") {
        course.replace(counting, "// exercise 01.1\n", "\n");
        CHECK_THAT(course.weft({"check", "01.2"}).out,
                   has_text(counting + ":15: no \"// exercise ID\""));
    }
}

TEST_CASE("a failed check names a form that g++ 12 miscompiles") {
    if (!needs_program("clang-query-19")) return;
    const SmallCourse course;
    include(course, "coroutine");
    CHECK_THAT(rejection_of(course, R"(
        struct Yes : std::suspend_never { bool await_resume() { return true; } };
        struct Job { struct promise_type {
            Job get_return_object() { return {}; }
            std::suspend_never initial_suspend() { return {}; }
            std::suspend_never final_suspend() noexcept { return {}; }
            void return_void() {}
            void unhandled_exception() {}
        }; };
        auto job = []() -> Job { if (co_await Yes{}) co_return; };
        return -1;)"),
               has_text("known to miscompile") && has_text("then test the variable"));
}

TEST_CASE("a prediction is judged by the course's program, and then explained") {
    const SmallCourse course;
    const std::string file = "exercises/01_counting/3_order.cpp";
    CHECK_THAT(course.weft({"check", "01.3"}).out,
               has_text("no prediction") && !has_text("reverse"));
    course.replace(file, "\n*/", "\nfirst ends\n*/");
    course.replace(file, "const Noisy second{\"second\"};", "");
    CHECK_THAT(course.weft({"check", "01.3"}).out,
               has_text("first ends       second ends    <-") && has_text("reverse order"));
    course.replace(file, "\nfirst ends", "\n  Second  ends \n\nfirst ends");
    CHECK(course.weft({"check", "01.3"}).status == 0);
}

TEST_CASE("a file with a BOM and CRLF is the same file") {
    const SmallCourse course;
    course.answer("01.2", sum_by_formula);
    course.write(counting, "\xEF\xBB\xBF" + replace_all(course.read(counting), "\n", "\r\n"));
    CHECK(status_of(course, "01.1") == "todo");
    CHECK(status_of(course, "01.2") == "solved");
}

TEST_CASE("progress follows from the files") {
    const SmallCourse course;
    course.answer("01.2", sum_by_formula);
    CHECK(status_of(course, "01.2") == "solved");
    fs::remove_all(course.root() / "build/progress");
    CHECK(status_of(course, "01.2") == "solved");
    course.answer("01.2", "return 0;");
    CHECK(status_of(course, "01.2") == "failing");
}

TEST_CASE("a planted fault that is mended outside its hole counts as solved") {
    const SmallCourse course;
    course.replace("exercises/02_lines/include/weft/line.hpp", "int serve() {",
                   "int serve() {\nstd::swap(waiting_.front(), waiting_.back());");
    CHECK(status_of(course, "02.1") == "solved");
}

TEST_CASE("an exercise that this machine cannot check is skipped, and does not hold up the next") {
    const SmallCourse course;
    const CourseEdit edit(course, "tests/01_counting/counting.cpp", "CHECK(weft::count_to(3)",
                          "std::puts(\"SKIPPED (needs an abacus)\");\n// ");
    CHECK_THAT(course.weft({"check"}).out, has_text("01.1 Count up: cannot be checked"));
    CHECK_THAT(course.weft({"check"}).out, has_text("01.2 Add them up"));
}

TEST_CASE("the score sheet is not fooled by an early exit") {
    const SmallCourse course;
    course.answer("01.1", "std::puts(\"All tests passed\");\nstd::exit(0);");
    course.answer("01.2", sum_by_formula);
    const Json sheet = Json::parse(course.weft({"check", "--all", "--json"}).out);
    CHECK(sheet.at("solved").integer() == 1);
    CHECK(sheet.at("total").integer() == 5);
    CHECK_THAT(sheet.at("exercises").array().at(0).at("verdict").string(),
               has_text("exited with status 0"));
}

TEST_CASE("hints come one at a time, and the solution changes no file") {
    const SmallCourse course;
    const std::string before = course.read(counting);
    CHECK_THAT(course.weft({"hint"}).out, has_text("empty vector") && !has_text("each turn"));
    CHECK_THAT(course.weft({"hint"}).out, has_text("each turn") && !has_text("<= last"));
    CHECK_THAT(course.weft({"hint"}).out, has_text("<= last") && has_text("solution 01.1"));
    CHECK_THAT(course.weft({"solution", "01.1"}).out,
               has_text("Both ends") && has_text("stops short"));
    CHECK(course.read(counting) == before);
}

TEST_CASE("reset keeps a copy, and the other answers in the file") {
    const SmallCourse course;
    course.answer("01.1", "return {1, 2, 3};");
    course.answer("01.2", sum_by_formula);
    include(course, "numeric");
    const std::string work = course.read(counting);
    CHECK_THAT(course.weft({"reset", "01.1"}).out, has_text("exercises/.saved/01.1-1"));
    CHECK_THAT(course.read(counting),
               !has_text("{1, 2, 3}") && has_text(sum_by_formula) && has_text("<numeric>"));
    CHECK_THAT(course.weft({"reset", "01.1"}).out, has_text("exercises/.saved/01.1-2"));
    CHECK_THAT(course.read(counting), has_text(sum_by_formula) && !has_text("<numeric>"));
    CHECK(course.read("exercises/.saved/01.1-1/counting.cpp") == work);
}

TEST_CASE("reset mends broken markers and a deleted file") {
    const SmallCourse course;
    const std::string shipped = course.read(counting);
    course.answer("01.2", sum_by_formula);
    const std::string work = course.read(counting);
    course.replace(counting, "// exercise 01.1\n", "");
    course.weft({"reset", "01.1"});
    CHECK(course.read(counting) == work);
    fs::remove(course.root() / counting);
    course.weft({"reset", "01.1"});
    CHECK(course.read(counting) == shipped);
}

TEST_CASE("watch checks on a save, and moves on when the exercise is solved") {
    const SmallCourse course;
    weft::Process watch(course.command({"watch", "01.2"}));
    const auto shows = [&](const std::string& text) {
        while (const auto line = watch.read_line(std::chrono::minutes{4})) {
            if (contains(*line, text)) return true;
        }
        return false;
    };
    REQUIRE(shows("0 of 5 solved"));
    course.answer("01.2", sum_by_formula);
    REQUIRE(shows("01.2 Add them up: solved."));
    REQUIRE(shows("Open exercises/01_counting/3_order.cpp"));
    CHECK(shows("1 of 5 solved"));
}

TEST_CASE("--mine runs the solved answers, and names the others") {
    const SmallCourse course;
    course.answer(
        "01.2", "return last == 100 ? std::accumulate(&last, &last, 42) : last * (last + 1) / 2;");
    const auto mine = course.weft({"run", "01", "--mine"});
    CHECK(mine.out == "42\n");
    CHECK_THAT(mine.err, has_text("stands in: 01.1, 02.1."));
    CHECK(course.weft({"run", "01"}).out == "5050\n");
    course.answer("01.2", sum_by_formula);
    CHECK(course.weft({"run", "--mine", "1"}).out == "5050\n");
}
