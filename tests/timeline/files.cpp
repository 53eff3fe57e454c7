// What --timeline does to the file that it is given.
#include <sys/resource.h>
#include <sys/stat.h>

#include <csignal>

#include <support/catch.hpp>

#include "runs.hpp"

namespace weft::test {
namespace {

namespace fs = std::filesystem;

int say_hello() {
    hello_world();
    return 0;
}

int tick() {
    many_tasks(1);
    return 0;
}

int fail_after_hello() {
    hello_world();
    throw std::logic_error("the run failed");
}

long files_in(const ScratchFolder& folder) {
    return std::distance(fs::directory_iterator{folder.path()}, {});
}

// While it lives, a write past `bytes` fails as on a full disk.
class SizeLimit {
public:
    explicit SizeLimit(rlim_t bytes) {
        getrlimit(RLIMIT_FSIZE, &before_);
        const rlimit limit{bytes, before_.rlim_max};
        setrlimit(RLIMIT_FSIZE, &limit);
    }
    ~SizeLimit() {
        setrlimit(RLIMIT_FSIZE, &before_);
        std::signal(SIGXFSZ, handler_);
    }

private:
    rlimit before_{};
    void (*handler_)(int) = std::signal(SIGXFSZ, SIG_IGN);
};

TEST_CASE("a wrong name or place is refused before the run") {
    const ScratchFolder folder;
    fs::create_directory(folder / "folder.svg");
    fs::create_symlink("missing", folder / "link.svg");
    REQUIRE(mkfifo((folder / "pipe.svg").c_str(), S_IRWXU) == 0);
    const auto* name =
        GENERATE("t.png", "svg", "missing/t.svg", "folder.svg", "link.svg", "pipe.svg");
    CHECK_THROWS_AS(Timeline{}.draw(folder / name, fail_after_hello), UsageError);
}

TEST_CASE("an empty file and an earlier timeline are replaced") {
    const ScratchFolder folder;
    const fs::path file = folder / GENERATE("t.svg", "t.html", "t.json", "T.SVG");
    write_file(file, "");
    Timeline{}.draw(file, [] { return 0; });
    Timeline{}.draw(file, say_hello);
    CHECK_THAT(read_file(file), has_text("print_hello"));
    Timeline{}.draw(file, tick);
    CHECK_THAT(read_file(file), has_text("tock") && !has_text("print_hello"));
    CHECK(files_in(folder) == 1);
}

TEST_CASE("any other file is kept, and the run does not start") {
    const auto [name, content] = GENERATE(table<std::string, std::string>({
        {"index.html", "<!DOCTYPE html>\n<title>My notes on a weft timeline</title>"},
        {"logo.svg", R"(<svg xmlns="http://www.w3.org/2000/svg" class="weft"></svg>)"},
        {"chrome.json", R"({"displayTimeUnit":"ms","traceEvents":[]})"},
    }));
    const ScratchFolder folder;
    write_file(folder / name, content);
    CHECK_THROWS_WITH(Timeline{}.draw(folder / name, fail_after_hello),
                      has_text(name + ": that file is not a timeline"));
    CHECK(read_file(folder / name) == content);
}

TEST_CASE("a file that the run itself wrote is kept") {
    const ScratchFolder folder;
    const auto save = [&] {
        write_file(folder / "t.json", "records");
        return say_hello();
    };
    CHECK_THROWS_WITH(Timeline{}.draw(folder / "t.json", save), has_text("not a timeline"));
    CHECK(read_file(folder / "t.json") == "records");
    CHECK(files_in(folder) == 1);
}

TEST_CASE("a link to a timeline stays a link") {
    const ScratchFolder folder;
    Timeline{}.draw(folder / "t.svg", say_hello);
    fs::create_symlink("t.svg", folder / "link.svg");
    Timeline{}.draw(folder / "link.svg", tick);
    CHECK(fs::is_symlink(folder / "link.svg"));
    CHECK_THAT(read_file(folder / "t.svg"), has_text("tock"));
}

TEST_CASE("a run that fails is drawn, unless it never began") {
    const ScratchFolder folder;
    const fs::path file = folder / "t.svg";
    CHECK_THROWS_WITH(Timeline{}.draw(file, fail_after_hello), "the run failed");
    CHECK_THROWS_WITH(Timeline{}.draw(file, []() -> int { throw UsageError("no"); }), "no");
    CHECK(Timeline{}.draw(file, [] { return 1; }) == 1);
    CHECK_THAT(read_file(file), has_text(">print_hello</text>"));
    CHECK(files_in(folder) == 1);
}

TEST_CASE("a drawing that does not fit on the disk leaves the earlier one whole") {
    const ScratchFolder folder;
    const fs::path file = folder / "t.svg";
    Timeline{}.draw(file, say_hello);
    const std::string earlier = read_file(file);
    const auto draw_on_full_disk = [&] {
        const SizeLimit limit(100);
        Timeline{}.draw(file, tick);
    };
    CHECK_THROWS_WITH(draw_on_full_disk(), has_text("File too large"));
    CHECK(read_file(file) == earlier);
    CHECK(files_in(folder) == 1);
}

}  // namespace
}  // namespace weft::test
