#include <algorithm>

#include <weft/table.hpp>

#include "compare.hpp"

using namespace weft::table;
using namespace weft::test;
using Lines = std::vector<std::string>;

TEST_CASE("text is measured as a terminal shows it") {
    CHECK(width_of("abc") == 3);
    CHECK(width_of("日本語") == 6);
    CHECK(width_of("🚀") == 2);
    CHECK(width_of("e\u0301") == 1);
}

TEST_CASE("text wraps at spaces, and inside a word only if it must") {
    CHECK(wrap("one two three", 7) == Lines{"one two", "three"});
    CHECK(wrap("abcdefg", 3) == Lines{"abc", "def", "g"});
    CHECK(wrap("日本語", 5) == Lines{"日本", "語"});
    CHECK(wrap("", 5) == Lines{""});
    CHECK(shorten("日本語", 5) == "日本…");
    CHECK(shorten("日本語", 6) == "日本語");
}

TEST_CASE("nothing in a text can steer the terminal") {
    CHECK(wrap("\x1b[2J\r\xC2\x9B\xFF\xE2\x80\xAE\tx", 80) == Lines{"�[2J���� x"});
}

TEST_CASE("a table lines up its leads and marks a row") {
    Page page(false);
    page.add(Table{{{{{"a"}, {"b"}}},
                    {{{"x", Style::plain, "0 s"}, {"日本"}}, true, true},
                    {{{"y", Style::plain, "1.5 s"}, {"z"}}}}});
    CHECK(page.text() ==
          "  a        │ b\n"
          "  ─────────┼─────\n"
          "▶   0 s  x │ 日本\n"
          "  1.5 s  y │ z\n");
}

TEST_CASE("many wide columns go in bands, and lose nothing") {
    std::string wide;
    for (int count = 0; count < 70; ++count) wide += "語";
    Table table{.rows = {{{{"label"}}}}, .label_columns = 1};
    for (int column = 0; column < 16; ++column) {
        table.rows[0].cells.push_back({wide + "!", Style::plain, "86400 s"});
    }
    Page page(false);
    page.add(table);
    check_fits(page.text());
    CHECK(std::ranges::count(page.text(), '!') == 16);
}
