// The weft script and the command that it starts.
#include <fmt/format.h>

#include <support/catch.hpp>
#include <support/files.hpp>

#include "small_course.hpp"

using namespace weft::exercises;
using namespace weft::test;

TEST_CASE("with no command it compares twice, and names the next step") {
    const auto result = SmallCourse().weft({});
    CHECK(result.status == 0);
    CHECK(result.out.starts_with("compare  in "));
    CHECK_THAT(result.out, has_text("compare downloads in ") && has_text("./weft watch"));
}

TEST_CASE("the process that was started becomes the program, with its arguments whole") {
    const SmallCourse course;
    weft::Process process(course.command({"compare", "two  words", "$HOME"}));
    CHECK(process.wait(std::chrono::minutes{4}).out ==
          fmt::format("compare two  words $HOME in {}/build/release/bin/weft-compare as {}\n",
                      course.root().string(), process.id()));
}

TEST_CASE("it builds after a change, and says nothing when there is none") {
    const SmallCourse course;
    {
        const CourseEdit edit(course, "chapters/01_counting/main.cpp", "100", "4");
        CHECK(course.weft({"run", "01_counting"}).out == "10\n");
    }
    weft::Process other(course.command({"run", "01"}));
    CHECK(course.weft({"run", "01"}).out == "5050\n");
    CHECK(other.wait(std::chrono::minutes{4}).out == "5050\n");
    CHECK(course.weft({"run", "01"}).err.empty());
}

TEST_CASE("every command has help") {
    const SmallCourse course;
    for (const std::string command : {"run", "test", "book", "doctor", "list", "check", "watch",
                                      "hint", "solution", "reset", "generate", "verify"}) {
        const auto result = course.weft({command, "--help"});
        CHECK(result.status == 0);
        CHECK_THAT(result.out, has_text("weft " + command));
    }
}

TEST_CASE("a wrong call exits with 2 and names its cause") {
    const SmallCourse course;
    for (const auto& [call, cause] :
         std::map<std::string, std::string>{{"dance", "no command \"dance\""},
                                            {"run", "which chapter"},
                                            {"run 16", "no chapter 16"},
                                            {"check 01.7", "no exercise 01.7"},
                                            {"check ../x", "is no chapter"},
                                            {"reset", "name one exercise"},
                                            {"reset 01", "name one exercise"},
                                            {"test nothing", "tests/nothing"},
                                            {"test --preset", "takes debug"}}) {
        const auto result = course.weft(words_of(call));
        CHECK(result.status == 2);
        CHECK_THAT(result.err, has_text(cause));
    }
}

TEST_CASE("weft test passes whatever is in exercises/, and names what it skipped") {
    const SmallCourse course;
    course.write(counting, "not C++");
    const auto result = course.weft({"test", "--preset", "asan", "01_counting"});
    CHECK(result.status == 0);
    CHECK(result.out.ends_with("a far count needs an abacus\nAll tests passed; 1 skipped.\n"));
    const CourseEdit edit(course, "chapters/01_counting/src/counting.cpp", "sum = 0", "sum = 1");
    CHECK(course.weft({"test", "--preset", "asan", "01_counting"}).status == 1);
}

TEST_CASE("missing packages are installed as root, and only named where nobody can be asked") {
    const ScratchFolder tools;
    const auto add_tool = [&](const std::string& name, const std::string& script) {
        write_text(tools / name, "#!/bin/sh\n" + script + "\n");
        permissions(tools / name, fs::perms::owner_all);
    };
    const auto install = [&] {
        return weft::run_process({{source_path("common/command/packages"), "install"},
                                  {"PATH=" + tools.path().string(), "CXX=c++"}});
    };
    for (const char* present : {"c++", "cmake", "pkg-config"}) add_tool(present, "");
    fs::create_symlink(weft::find_program("env").value(), tools / "env");
    CHECK_THAT(install().err, has_text("names them: ninja-build\n") && has_text("your system's"));

    add_tool("apt-get", "echo \"pretend apt-get $*\"");
    add_tool("id", "echo 1000");
    CHECK(install().status == 1);
    CHECK_THAT(install().err, has_text("sudo apt-get install ninja-build") && !has_text("pretend"));

    add_tool("id", "echo 0");
    CHECK_THAT(install().err,
               has_text("pretend apt-get install -qy --no-install-recommends ninja-build\n"));
}
