// The weft command. It finds the program that does what was asked, builds it and becomes it.
// Those programs read their own flags, so this one needs no parser, and is quick to compile.
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <optional>

#include <weft/process.hpp>

#include "commands.hpp"

namespace weft {
namespace {

namespace fs = std::filesystem;

constexpr const char* overview = R"(weft: build an async runtime in C++20, in fifteen chapters.

Usage: weft [COMMAND] [ARGUMENTS]      With no command, a first comparison of the stages.

Read and run
  book              build the book and open it
  run NN            run chapter NN's program
  compare [NAME]    run one program on every stage, side by side
  download [URL..]  download files, on any stage
  serve --file F    run the /info server
  bench             run the benchmarks
                    These five take --mine, to run on the code that you have written.
Solve
  watch             check the next exercise on each save
  list              the exercises, and how far you are
  check [ID]        check one exercise, such as 05.2
  hint [ID]         show one more hint
  solution ID       show the answer, and why it is right
  reset ID          start an exercise again, keeping a copy of your work
  new DIR           start a workspace, from an installed copy
Maintain
  doctor            check this machine, and say what to mend
  test [NAME..]     run the project's tests
  package           make a .tar.gz and a .deb in build/
  generate [NN]     write exercises/ and solutions/ from chapters/
  verify [ID..]     test the exercises against their right and wrong answers

Every command has --help.
)";

constexpr const char* run_help = R"(Usage: weft run NN [--mine] [ARGUMENTS]
Builds and runs the program of chapter NN. For its own arguments: weft run NN --help
)";

constexpr const char* test_help = R"(Usage: weft test [--preset debug|release|asan|tsan] [NAME...]
Builds and runs the project's tests, or those in the folders tests/NAME. They use the course's
own code, whatever is in exercises/. A test that needs a missing tool is skipped by name.
)";

constexpr const char* book_help = R"(Usage: weft book [--no-open]
Builds the book into build/book, prints the path of its first page, and opens it in a browser.
)";

constexpr const char* doctor_help = R"(Usage: weft doctor
Checks the compiler, packages, sanitizers, io_uring, the limit on open files and optional tools.
)";

constexpr const char* package_help = R"(Usage: weft package
Makes build/weft-*.tar.gz and, where dpkg-dev is installed, a .deb, and prints their paths.
)";

constexpr const char* new_help = R"(Usage: weft new DIR
Copies the course from an installed weft to the new folder DIR, where you can solve its exercises.
)";

struct WrongCall : std::runtime_error {
    using std::runtime_error::runtime_error;
};

bool is_one_of(const std::string& word, std::initializer_list<std::string_view> choices) {
    return std::ranges::find(choices, word) != choices.end();
}

bool is_help(const std::string& word) {
    return is_one_of(word, {"--help", "-h"});
}

// Removes a flag that stands before any "--", and says whether it was there.
bool take_flag(Arguments& arguments, const std::string& flag) {
    const auto end = std::ranges::find(arguments, "--");
    const auto rest = std::remove(arguments.begin(), end, flag);
    const bool found = rest != end;
    arguments.erase(rest, end);
    return found;
}

void expect_no_more(const Arguments& arguments) {
    if (!arguments.empty()) throw WrongCall("unexpected argument " + arguments[0]);
}

int show(const char* help) {
    fmt::print("{}", help);
    return 0;
}

std::string exercises_program() {
    Checkout::current();  // throws where there is none, as in an installed copy
    return ready_program("weft-exercises");
}

[[noreturn]] void start(const std::string& program, Arguments arguments) {
    const bool mine = take_flag(arguments, "--mine");
    const auto is_cpp = [](const std::string& word) {
        return is_one_of(fs::path(word).extension(), {".cpp", ".cc", ".cxx", ".c++"});
    };
    if (program == "weft-compare" && std::ranges::any_of(arguments, is_cpp)) {
        Checkout::current();  // it is built against a workspace's runtime; throws if there is none
    }
    if (mine && run_attached({exercises_program(), "assemble"}) != 0) {
        throw std::runtime_error("could not put your code together");
    }
    arguments.insert(arguments.begin(), ready_program(program, mine ? "mine" : "release"));
    become(arguments);
}

// Takes 6, 06 and 06_tasks alike.
std::string demo_of(const std::string& chapter) {
    constexpr int last_chapter = 15;
    char* rest = nullptr;
    const long number = std::strtol(chapter.c_str(), &rest, 10);
    if (number < 1 || number > last_chapter || (*rest != '\0' && *rest != '_')) {
        throw WrongCall(fmt::format("there is no chapter {}; they are 01 to 15", chapter));
    }
    return fmt::format("demo_{:02}", number);
}

int run_chapter(Arguments arguments) {
    const auto chapter = std::ranges::find_if(arguments, [](auto& a) { return a != "--mine"; });
    if (chapter == arguments.end()) throw WrongCall("which chapter? For example: weft run 01");
    if (is_help(*chapter)) return show(run_help);
    const std::string demo = demo_of(*chapter);
    arguments.erase(chapter);
    start(demo, arguments);
}

int test(Arguments names) {
    std::string preset = "debug";
    if (const auto flag = std::ranges::find(names, "--preset"); flag != names.end()) {
        if (flag + 1 == names.end() || !is_one_of(flag[1], {"debug", "release", "asan", "tsan"})) {
            throw WrongCall("--preset takes debug, release, asan or tsan");
        }
        preset = flag[1];
        names.erase(flag, flag + 2);
    }
    for (const std::string& name : names) {
        if (!is_directory(Checkout::current().root() / "tests" / name)) {
            throw WrongCall(fmt::format("there is no folder tests/{}", name));
        }
    }
    return run_suite(preset, names);
}

int book(Arguments arguments) {
    const bool open = !take_flag(arguments, "--no-open");
    expect_no_more(arguments);
    const std::string page = ready_book() / "index.html";
    fmt::print("{}\n", page);
    if (open && isatty(STDOUT_FILENO) != 0 && find_program("xdg-open")) become({"xdg-open", page});
    return 0;
}

int welcome() {
    const std::string compare = ready_program("weft-compare");
    if (run_attached({compare}) != 0) return 1;
    fmt::print("\n");
    if (run_attached({compare, "downloads"}) != 0) return 1;
    if (!Checkout::is_set())
        return show("\nYou will build each of these stages. Next: weft new DIR\n");
    return show(R"(
You will build each of these stages. Next:
  ./weft book     read chapter 01 (or open book/ as it is)
  ./weft watch    start its exercises
  ./weft --help   see everything else
)");
}

int dispatch(const std::string& command, Arguments arguments) {
    const bool help = std::ranges::any_of(arguments, is_help);
    if (is_help(command) || (command == "help" && arguments.empty())) return show(overview);
    if (command == "help") return dispatch(arguments[0], {"--help"});
    if (command == "--version") return show("weft " WEFT_VERSION "\n");
    if (command == "run") return run_chapter(arguments);
    if (command == "test") return help ? show(test_help) : test(arguments);
    if (command == "book") return help ? show(book_help) : book(arguments);
    if (command == "doctor") {
        if (help) return show(doctor_help);
        expect_no_more(arguments);
        return doctor();
    }
    if (command == "package") {
        if (help) return show(package_help);
        expect_no_more(arguments);
        return package();
    }
    if (command == "new") {
        if (help) return show(new_help);
        if (arguments.size() != 1 || arguments[0].empty() || arguments[0].starts_with('-')) {
            throw WrongCall("new takes one folder: weft new DIR");
        }
        return new_workspace(arguments[0]);
    }
    if (is_one_of(command, {"compare", "download", "serve", "bench"})) {
        start("weft-" + command, arguments);
    }
    if (is_one_of(command,
                  {"list", "check", "watch", "hint", "solution", "reset", "generate", "verify"})) {
        arguments.insert(arguments.begin(), {exercises_program(), command});
        become(arguments);
    }
    throw WrongCall(fmt::format("there is no command \"{}\"", command));
}

}  // namespace
}  // namespace weft

int main(int argc, char** argv) {
    try {
        if (!weft::Checkout::is_set()) weft::enter_workspace_if_in_one({argv + 1, argv + argc});
        return argc < 2 ? weft::welcome() : weft::dispatch(argv[1], {argv + 2, argv + argc});
    } catch (const weft::WrongCall& error) {
        fmt::print(stderr, "weft: {}\nSee: weft --help\n", error.what());
        return 2;
    } catch (const std::exception& error) {
        fmt::print(stderr, "weft: {}\n", error.what());
        return 1;
    }
}
