#include <support/catch.hpp>
#include <weft/strings.hpp>
#include <weft/terminal.hpp>

using namespace weft;
using Lines = std::vector<std::string>;

TEST_CASE("nothing in a text can steer the terminal or reorder its line") {
    const std::string bad =
        GENERATE(as<std::string>{}, "\x1b", "\r", "\x7f", std::string(1, '\0'), "\u009B", "\xFF",
                 "\xE6", "\u061C", "\u200E", "\u200F", "\u2028",
                 std::string{'\xE2', '\x80', '\xAE'}, std::string{'\xE2', '\x81', '\xA6'});
    const std::string text = "a" + bad + "z";
    CHECK(printable(text) == "a�z");
    CHECK(printable_lines(text) == "a�z");
    CHECK(replace_unprintable(text, "_") == "a_z");
    CHECK(shorten(text, 3) == "a�z");
    CHECK(wrap(text, 3) == Lines{"a�z"});
    CHECK(width_of(text) == 3);
}

TEST_CASE("every script is printable, with its accents and joiners") {
    const std::string text = "é e\u0301 日本語 שלום 👩\u200D🚀";
    CHECK(is_utf8(text));
    CHECK(printable(text) == text);
}

TEST_CASE("tabs and newlines stay only where lines are wanted") {
    CHECK(printable("a\tb\nc") == "a b c");
    CHECK(printable_lines("a\tb\nc") == "a\tb\nc");
    CHECK(replace_unprintable("a\tb\nc", "_") == "a_b_c");
}

TEST_CASE("overlong forms, surrogates and cut characters are not UTF-8") {
    const std::string bytes =
        GENERATE("\xC0\x9B", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xE6\x97", "\x80");
    CHECK_FALSE(is_utf8(bytes));
    CHECK(replace_unprintable(bytes, "_") == std::string(bytes.size(), '_'));
}

TEST_CASE("text is measured as a terminal shows it") {
    CHECK(width_of("abc") == 3);
    CHECK(width_of("日本語") == 6);
    CHECK(width_of("🚀") == 2);
    CHECK(width_of("e\u0301") == 1);
}

TEST_CASE("text wraps at spaces, and inside a word only if it must") {
    CHECK(wrap("one two three", 7) == Lines{"one two", "three"});
    CHECK(wrap("one two three", 6) == Lines{"one", "two", "three"});
    CHECK(wrap("abcdefg", 3) == Lines{"abc", "def", "g"});
    CHECK(wrap("日本語", 5) == Lines{"日本", "語"});
    CHECK(wrap("日本", 1) == Lines{"日", "本"});
    CHECK(wrap("", 5) == Lines{""});
}

TEST_CASE("text is cut between characters") {
    CHECK(shorten("日本語", 5) == "日本…");
    CHECK(shorten("日本語", 6) == "日本語");
    CHECK(shorten("abc", 0) == "…");
    CHECK(std::string(first_bytes("日本語", 5)) == "日");
    CHECK(std::string(first_bytes("日本語", 9)) == "日本語");
}

TEST_CASE("a pile of accents is cut, though it takes no room") {
    const std::string pile = "e" + replace_all(std::string(10'000, '.'), ".", "\u0301");
    CHECK(shorten(pile, 10).size() < 200);
}

TEST_CASE("lines are the same however an editor saved them") {
    const std::string text =
        GENERATE("a\n\nb\n", "a\n\nb", "\uFEFFa\r\n\r\nb\r\n", "a\r\rb\r", "a\n\n\uFEFFb");
    CHECK(split_lines(text) == Lines{"a", "", "b"});
}

TEST_CASE("lower, trimmed and replace_all change only what they name") {
    CHECK(lower("AZ É@[") == "az É@[");
    CHECK(std::string(trimmed(" \ta b\r\n")) == "a b");
    CHECK(trimmed(" \n").empty());
    CHECK(replace_all("a&b&", "&", "&amp;") == "a&amp;b&amp;");
    CHECK(replace_all("ab", "", "x") == "ab");
}
