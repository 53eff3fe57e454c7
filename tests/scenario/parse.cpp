#include <weft/scenario.hpp>
#include <weft/scenario/random.hpp>

#include <fmt/format.h>
#include <support/catch.hpp>
#include <support/files.hpp>

#include <algorithm>
#include <random>

using namespace weft;
using namespace weft::scenario;
using test::has_text;

namespace {

std::string canonical(const Program& program) {
    std::string text;
    for (const Function& function : program.functions) {
        text += fmt::format("{}fn {}\n", text.empty() ? "" : "\n", function.name);
        for (const Statement& statement : function.body) {
            text += "  " + program.spell(function, statement) + "\n";
        }
    }
    return text;
}

std::string complaint(std::string_view source) {
    try {
        parse(source, "f");
    } catch (const ScenarioError& error) {
        return error.what();
    }
    return "accepted";
}

// Functions f0 to fN, each starting the one before `width` times.
std::string tower(int height, int width, std::string_view base = "") {
    std::string source = fmt::format("fn f0\n{}", base);
    for (int level = 1; level <= height; ++level) {
        source += level == height ? "fn main\n" : fmt::format("fn f{}\n", level);
        for (int n = 0; n < width; ++n) source += fmt::format("v{} = spawn f{}\n", n, level - 1);
    }
    return source;
}

// The same program, as a careless person might type and save it.
std::string retyped(const Program& program, std::mt19937& random) {
    const auto any = [&random](std::initializer_list<std::string_view> choices) {
        return std::string(choices.begin()[random() % choices.size()]);
    };
    const std::string newline = any({"\n", "\r\n", "\r"});
    std::string source = any({"", "\uFEFF"});
    for (std::string line : program.lines) {
        line.erase(0, line.find_first_not_of(' '));
        const std::size_t equals = line.find(" = ");
        const std::size_t word = equals == std::string::npos ? 0 : equals + 3;
        if (!line.empty() && random() % 2 == 0) line[word] = static_cast<char>(line[word] - 32);
        if (equals != std::string::npos) line.replace(equals, 3, any({"=", " =", "\t=  "}));
        source += any({"", "\t", "\u00A0 "}) + line + any({"", "  ", " # fn x", "#"}) + newline;
        if (random() % 4 == 0) source += " " + newline;
    }
    return source;
}

}  // namespace

TEST_CASE("a program keeps its lines, and numbers its runs") {
    const Program program = parse(
        "# title\nfn main\n a = call two\n b = spawn one\n try race b a\n"
        "fn two\n x = call one\nfn one\n print  two  words # note\n sleep 250\n block 100");
    const Function& main = program.functions[program.main];
    CHECK(program.runs == 4);
    CHECK(program.grid() == 50);
    CHECK(main.body[0].run_offset == 1);
    CHECK(main.body[1].run_offset == 3);
    CHECK(main.body[2].line == 5);
    CHECK(main.body[2].tried);
    CHECK(main.body[2].operands == std::vector<std::size_t>{1, 0});
    CHECK(program.first(Op::print)->text == "two  words");
}

TEST_CASE("a keyword may be a name, and an equals sign may be text") {
    const std::string source =
        "fn fn\n\nfn main\n  print = call fn\n  fn = spawn fn\n  all print fn\n  print = 5\n"
        "  print x = call fn\n";
    const Program program = parse(source);
    CHECK(canonical(program) == source);
    CHECK(program.runs == 3);
}

TEST_CASE("each mistake has its file, line and cause") {
    const auto [lines, message] = GENERATE(table<std::string, std::string>({
        {"slep 5", "f:5: unknown statement `slep`"},
        {"sleep", "f:5: `sleep` needs whole milliseconds"},
        {"sleep 1.5", "not `1.5`"},
        {"sleep -1", "not `-1`"},
        {"block 99999999999999999999999", "more than the limit of 86400000 ms"},
        {"sleep 5 6", "f:5: unexpected `6`"},
        {"timeout 0 c", "at least 1"},
        {"timeout c", "as in `timeout 100 h`"},
        {"await", "the name of a variable is missing"},
        {"await T", "did you mean `t`?"},
        {"await c t", "unexpected `t`"},
        {"all c", "two or more"},
        {"race c c", "already waited for on line 5"},
        {"await t\ncancel t", "f:6: variable `t` is already waited for on line 5"},
        {"cancel c", "`c` is a call"},
        {"c = call work", "already assigned on line 3"},
        {"x = call Work", "unknown function `Work`; did you mean `work`?"},
        {"x = work", "`call` or `spawn` must follow"},
        {"1x = call work", "`1x` cannot name a variable"},
        {"spawn work", "as in `h = spawn work`"},
        {"try sleep 5", "`try` goes before"},
        {"try", "`try` goes before"},
        {"throw up", "unexpected `up`"},
        {"print caf\xE9", "not UTF-8"},
        {"fn work", "already defined on line 1"},
        {"fn", "the name of a function is missing"},
        {"fn other\nawait c", "f:6: unknown variable `c`"},
        {"x = call a\nfn a\ny = spawn main", "f:7: recursion (main -> a -> main)"},
        {"fn unused\ny = spawn unused", "f:6: recursion"},
        {"\x1b[2J", "`�[2J`"},
    }));
    CHECK_THAT(complaint("fn work\nfn main\nc = call work\nt = spawn work\n" + lines),
               has_text(message));
}

TEST_CASE("all mistakes are told at once, and none twice") {
    CHECK(complaint("yield\nfn main\nh = call nobody\nawait h\nyield now") ==
          "f:1: `yield` is outside any function: put a line such as `fn main` above it\n"
          "f:3: unknown function `nobody`\nf:5: unexpected `now` at the end of the line");
}

TEST_CASE("a file that is no scenario says why") {
    CHECK_THAT(complaint(""), has_text("no `fn main`"));
    CHECK_THAT(complaint("fn Main"), has_text("did you mean `Main`?"));
    CHECK_THAT(complaint({"\xFF\xFE"
                          "f\0n\0",
                          6}),
               has_text("UTF-16"));
    const test::ScratchFolder folder;
    CHECK_THROWS_WITH(load(folder / "none"), has_text("none: cannot be read: No such file"));
    CHECK_THROWS_WITH(load(folder.path()), has_text("Is a directory"));
    CHECK_THROWS_WITH(load("/dev/zero"), has_text("larger than the limit"));
}

TEST_CASE("an explosion is refused without running it") {
    CHECK(parse(tower(15, 2)).runs == 65'535);
    CHECK_THAT(complaint(tower(150, 2)), has_text("more than 100000 calls and tasks"));
    CHECK(parse(tower(199, 1)).runs == 200);
    CHECK_THAT(complaint(tower(200, 1)), has_text("more than 200 functions deep"));
    CHECK_THAT(complaint(tower(20'000, 1)), has_text("more than 200 functions deep"));
    std::string yields;
    for (int n = 0; n < 100; ++n) yields += "yield\n";
    CHECK_THAT(complaint(tower(14, 2, yields)), has_text("more than 1000000 statements"));
    CHECK_THAT(complaint(tower(14, 2, "print " + std::string(2000, 'x') + "\n")),
               has_text("prints more than"));
}

TEST_CASE("a random program means the same however it is typed and saved") {
    for (std::uint32_t seed = 0; seed < 300; ++seed) {
        std::mt19937 random(seed);
        const std::string source = random_scenario(seed);
        const std::string careless = retyped(parse(source), random);
        INFO("seed " << seed << "\n" << careless);
        REQUIRE(canonical(parse(careless)) == source);
    }
}

TEST_CASE("a damaged program is refused by a line that it has, or is a program") {
    int refused = 0;
    for (std::uint32_t seed = 0; seed < 1000; ++seed) {
        std::mt19937 random(seed);
        std::string source = random_scenario(seed);
        const std::string piece = source.substr(random() % source.size(), random() % 12);
        source.replace(random() % source.size(), random() % 6, piece);
        if (seed % 3 == 0) source[random() % source.size()] = static_cast<char>(1 + random() % 255);
        INFO("seed " << seed << "\n" << source);
        std::string spelled;
        try {
            spelled = canonical(parse(source));
        } catch (const ScenarioError& error) {
            ++refused;
            const auto ends_a_line = [](char c) { return c == '\n' || c == '\r'; };
            REQUIRE(error.mistakes.front().line >= 1);
            REQUIRE(error.mistakes.back().line <= std::ranges::count_if(source, ends_a_line) + 1);
            continue;
        }
        REQUIRE(canonical(parse(spelled)) == spelled);
    }
    CHECK(refused > 500);
    CHECK(refused < 1000);
}
