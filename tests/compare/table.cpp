#include <algorithm>

#include <weft/table.hpp>

#include "compare.hpp"

using namespace weft::table;
using namespace weft::test;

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
