#include <weft/table.hpp>

#include <algorithm>
#include <array>

#include <weft/terminal.hpp>

namespace weft::table {
namespace {

constexpr int margin = 2;             // which holds the mark
constexpr int gap = 3;                // " │ "
constexpr int narrowest = 22;         // that a column is squeezed to
constexpr int most_cell_width = 300;  // over all its lines
constexpr int most_lead_width = 14;

std::string repeated(std::string_view piece, int count) {
    std::string text;
    for (; count > 0; --count) text += piece;
    return text;
}

std::string spaces(int count) {
    return repeated(" ", count);
}

const Cell& cell_at(const Row& row, std::size_t index) {
    static const Cell empty;
    return index < row.cells.size() ? row.cells[index] : empty;
}

}  // namespace

struct Page::Column {
    std::size_t index = 0;
    int lead = 0;  // with the space after it
    int width = 1;

    [[nodiscard]] int indent(const Cell& cell) const { return cell.lead.empty() ? 0 : lead; }

    // The width of these columns together, if none is wider than `limit`.
    static int total(const std::vector<Column>& columns, int limit) {
        int sum = margin - gap;
        for (const Column& column : columns) sum += gap + std::min(column.width, limit);
        return sum;
    }
};

Page::Column Page::measure(const Table& table, std::size_t index) {
    Column column{index};
    for (const Row& row : table.rows) {
        const std::string lead = shorten(cell_at(row, index).lead, most_lead_width);
        if (!lead.empty()) column.lead = std::max(column.lead, width_of(lead) + 2);
    }
    for (const Row& row : table.rows) {
        const Cell& cell = cell_at(row, index);
        const int width = column.indent(cell) + width_of(shorten(cell.text, page_width));
        column.width = std::max(column.width, width);
    }
    return column;
}

void Page::add(const Table& table) {
    std::vector<Column> all;
    for (const Row& row : table.rows) {
        while (all.size() < row.cells.size()) all.push_back(measure(table, all.size()));
    }
    for (std::size_t next = table.label_columns; next < all.size();) {
        if (next > table.label_columns) skip_line();
        std::vector<Column> band(all.begin(), all.begin() + static_cast<long>(table.label_columns));
        band.push_back(all[next++]);
        for (; next < all.size(); ++next) {
            band.push_back(all[next]);
            if (Column::total(band, narrowest) <= page_width) continue;
            band.pop_back();
            break;
        }
        int limit = page_width;
        while (Column::total(band, limit) > page_width) --limit;
        for (Column& column : band) column.width = std::min(column.width, limit);
        add_band(table, band, /*ruled=*/true);
    }
}

void Page::add_blocks(const std::vector<std::vector<Cell>>& blocks) {
    Table table;
    for (std::size_t index = 0; index < blocks.size(); ++index) {
        table.rows.resize(std::max(table.rows.size(), blocks[index].size()));
        for (std::size_t line = 0; line < blocks[index].size(); ++line) {
            table.rows[line].cells.resize(index);
            table.rows[line].cells.push_back(blocks[index][line]);
        }
    }
    for (std::size_t next = 0; next < blocks.size();) {
        std::vector<Column> band;
        for (; next < blocks.size(); ++next) {
            Column column = measure(table, next);
            column.width = std::min(column.width + 2, page_width - margin);
            if (Column::total(band, page_width) + gap + column.width > page_width) break;
            band.push_back(column);
        }
        add_band(table, band, /*ruled=*/false);
        skip_line();
    }
}

void Page::add_band(const Table& table, const std::vector<Column>& columns, bool ruled) {
    std::string rule;
    for (const Column& column : columns) {
        rule += (rule.empty() ? "" : "─┼─") + repeated("─", column.width);
    }
    for (const Row& row : table.rows) {
        if (row.rule_above) text_ += spaces(margin) + styled(rule, Style::faint) + '\n';
        add_row(row, columns, ruled);
    }
}

void Page::add_row(const Row& row, const std::vector<Column>& columns, bool ruled) {
    std::vector<std::vector<std::string>> wrapped;
    std::size_t height = 0;
    for (const Column& column : columns) {
        const Cell& cell = cell_at(row, column.index);
        const int room = column.width - column.indent(cell);
        wrapped.push_back(wrap(shorten(cell.text, most_cell_width), room));
        if (!cell.text.empty() || !cell.lead.empty()) {
            height = std::max(height, wrapped.back().size());
        }
    }
    for (std::size_t line = 0; line < height; ++line) {
        text_ += row.marked && line == 0 ? styled(mark, Style::notice) + " " : spaces(margin);
        for (std::size_t i = 0; i < columns.size(); ++i) {
            const Cell& cell = cell_at(row, columns[i].index);
            const int indent = columns[i].indent(cell);
            const bool led = line == 0 && indent > 0;
            const std::string lead = led ? shorten(cell.lead, most_lead_width) + "  " : "";
            const std::string text = line < wrapped[i].size() ? wrapped[i][line] : "";
            if (i > 0) text_ += ruled ? " " + styled("│", Style::faint) + " " : spaces(gap);
            text_ += spaces(indent - width_of(lead)) + styled(lead, Style::accent) +
                     styled(text, cell.style) + spaces(columns[i].width - indent - width_of(text));
        }
        text_.erase(text_.find_last_not_of(' ') + 1);
        text_ += '\n';
    }
}

void Page::add(std::string_view text, Style style, std::string_view bullet) {
    std::string start = styled(bullet, Style::notice) + " ";
    for (const std::string& line : wrap(text, page_width - margin)) {
        text_ += start + styled(line, style) + '\n';
        start = spaces(margin);
    }
}

std::string Page::styled(std::string_view text, Style style) const {
    constexpr std::array codes{"", "\033[1m", "\033[2m", "\033[1;33m", "\033[36m"};
    if (!colour_ || style == Style::plain || text.empty() || text == " ") return std::string(text);
    return codes.at(static_cast<std::size_t>(style)) + std::string(text) + "\033[0m";
}

}  // namespace weft::table
