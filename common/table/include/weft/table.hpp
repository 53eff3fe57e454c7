// Tables and paragraphs for a terminal. Whatever they hold, no line is wider than the page, and
// no text can steer the terminal.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace weft::table {

inline constexpr int page_width = 100;

enum class Style : std::uint8_t { plain, strong, faint, notice, accent };

struct Cell {
    std::string text;
    Style style = Style::plain;
    std::string lead;  // such as a time: it stands before the text, right-aligned with the others
};

struct Row {
    std::vector<Cell> cells;  // one for each column, or fewer
    bool marked = false;
    bool rule_above = false;
};

struct Table {
    std::vector<Row> rows;
    std::size_t label_columns = 0;  // repeated in each band, where the columns need several
};

class Page {
public:
    static constexpr std::string_view mark = "▶";

    explicit Page(bool colour) : colour_(colour) {}

    // Long cells are wrapped, and columns that do not fit go on in another band below.
    void add(const Table& table);
    // A paragraph, indented behind `bullet`.
    void add(std::string_view text, Style style = Style::plain, std::string_view bullet = " ");
    // Blocks of lines side by side, as many as fit.
    void add_blocks(const std::vector<std::vector<Cell>>& blocks);
    void skip_line() { text_ += '\n'; }

    [[nodiscard]] const std::string& text() const { return text_; }

private:
    struct Column;
    static Column measure(const Table& table, std::size_t index);
    void add_band(const Table& table, const std::vector<Column>& columns, bool ruled);
    void add_row(const Row& row, const std::vector<Column>& columns, bool ruled);
    [[nodiscard]] std::string styled(std::string_view text, Style style) const;

    bool colour_;
    std::string text_;
};

}  // namespace weft::table
