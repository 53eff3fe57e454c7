#include <weft/compare/comparison.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <thread>

#include <weft/outcome.hpp>

namespace weft::compare {
namespace {

using table::Cell;
using table::Style;

constexpr std::size_t most_lines = 200;  // of a longer output, those around the parting are shown
constexpr std::size_t lines_before_parting = 20;

struct Parting {
    std::size_t line;
    std::string rule;
};

// A run without a race speaks for its column, since its order follows from a rule.
const Run& speaker_of(const Column& column) {
    const auto certain =
        std::ranges::find_if(column.runs, [](const Run* run) { return run->result.races.empty(); });
    return certain != column.runs.end() ? **certain : column.first();
}

// Each column is explained against the earlier one that it follows furthest.
std::vector<Parting> partings_of(const std::vector<Column>& columns, const Judge& judge) {
    std::vector<Parting> partings;
    for (std::size_t later = 1; later < columns.size(); ++later) {
        const Run& run = speaker_of(columns[later]);
        const Run* nearest = nullptr;
        std::size_t line = 0;
        for (std::size_t earlier = 0; earlier < later; ++earlier) {
            const std::size_t at = judge.parting(columns[earlier].first(), run).value_or(0);
            if (nearest != nullptr && at <= line) continue;
            line = at;
            nearest = &speaker_of(columns[earlier]);
        }
        partings.push_back({line, judge.rule(*nearest, run)});
    }
    std::ranges::stable_sort(partings, {}, &Parting::line);
    return partings;
}

table::Table table_of(const std::vector<Column>& columns, std::optional<std::size_t> parting) {
    table::Table table;
    add_headings(table, columns);
    const std::size_t headings = table.rows.size();
    const auto add_row = [&](bool marked, const std::function<Cell(const Run&)>& cell_of) {
        table::Row row{.marked = marked, .rule_above = table.rows.size() == headings};
        for (const Column& column : columns) row.cells.push_back(cell_of(column.first()));
        table.rows.push_back(std::move(row));
    };
    const auto leave_out = [&](std::size_t from, std::size_t to) {
        add_row(false, [&](const Run& run) {
            const std::size_t end = std::min(to, run.result.events.size());
            return end > from ? Cell{fmt::format("… {} more", end - from), Style::faint} : Cell{};
        });
    };
    std::size_t lines = 0;
    for (const Column& column : columns) {
        lines = std::max(lines, column.first().result.events.size());
    }
    const std::size_t focus = parting.value_or(0);
    const std::size_t first =
        focus < most_lines || lines <= most_lines ? 0 : focus - lines_before_parting;
    const std::size_t last = std::min(lines, first + most_lines);
    if (first > 0) leave_out(0, first);
    for (std::size_t line = first; line < last; ++line) {
        add_row(parting == line, [line](const Run& run) { return line_cell(run, line); });
    }
    if (last < lines) leave_out(last, lines);
    add_row(parting == lines, end_cell);
    return table;
}

// Says each distinct thing once, behind the names of all the runs that it is true of.
void add_shared(table::Page& page, const Runs& runs, std::string_view bullet,
                const std::function<std::string(const Run&)>& note_of) {
    std::vector<std::pair<std::string, Names>> notes;
    for (const Run& run : runs) {
        const std::string note = note_of(run);
        if (note.empty()) continue;
        auto same = std::ranges::find(notes, note, &std::pair<std::string, Names>::first);
        if (same == notes.end()) same = notes.insert(same, {note, {}});
        if (std::ranges::count(same->second, run.name) == 0) same->second.push_back(run.name);
    }
    for (const auto& [note, names] : notes) {
        page.add(listed(names) + ": " + note, Style::plain, bullet);
    }
}

}  // namespace

std::vector<Column> columns_of(const Runs& runs, const Judge& judge) {
    std::vector<Column> columns;
    for (const Run& run : runs) {
        if (!run.result.cannot_run.empty()) continue;
        auto same = std::ranges::find_if(
            columns, [&](const Column& column) { return !judge.parting(column.first(), run); });
        if (same == columns.end()) same = columns.emplace(same);
        same->runs.push_back(&run);
    }
    return columns;
}

void add_headings(table::Table& table, const std::vector<Column>& columns) {
    for (std::size_t index = 0; index < columns.size(); ++index) {
        const std::vector<const Run*>& runs = columns[index].runs;
        table.rows.resize(std::max(table.rows.size(), runs.size()));
        for (std::size_t line = 0; line < runs.size(); ++line) {
            const char* star = runs[line]->result.races.empty() ? "" : " *";
            table.rows[line].cells.resize(table.label_columns + index);
            table.rows[line].cells.push_back({runs[line]->name + star, Style::strong});
        }
    }
}

Cell line_cell(const Run& run, std::size_t index) {
    if (index >= run.result.events.size()) return {};
    const scenario::Event& event = run.result.events[index];
    return {event.text, Style::plain, seconds(event.at_ms)};
}

Cell end_cell(const Run& run) {
    const bool ok = run.result.outcome == scenario::Outcome::ok;
    const std::string ending = !run.ending.empty() ? run.ending : ok ? "end" : "error";
    return {"(" + ending + ")", ok ? Style::faint : Style::notice, seconds(run.result.total_ms)};
}

void show_runs(table::Page& page, const Runs& runs, const Judge& judge) {
    const std::vector<Column> columns = columns_of(runs, judge);
    const std::vector<Parting> partings = partings_of(columns, judge);
    if (!columns.empty()) {
        page.add(
            table_of(columns, partings.empty() ? std::nullopt : std::optional(partings[0].line)));
        page.skip_line();
    }
    if (columns.size() == 1 && columns[0].runs.size() > 1) page.add("They all agree.");
    for (const Parting& parting : partings) {
        page.add(parting.rule, Style::plain, &parting == &partings[0] ? table::Page::mark : "·");
    }
    show_notes(page, runs);
}

void show_notes(table::Page& page, const Runs& runs) {
    add_shared(page, runs, "*", [](const Run& run) {
        return run.result.races.empty() ? "" : "a race. " + run.result.races[0].why;
    });
    add_shared(page, runs, "!", [](const Run& run) { return run.result.cannot_run; });
    add_shared(page, runs, "!", [](const Run& run) { return run.remark; });
}

std::string seconds(scenario::Millis time) {
    return fmt::format("{} s", static_cast<double>(time) / 1000);
}

std::string listed(const Names& names) {
    std::string text;
    for (std::size_t index = 0; index < names.size(); ++index) {
        text += (index == 0 ? "" : index + 1 < names.size() ? ", " : " and ") + names[index];
    }
    return text;
}

void side_by_side(std::size_t count, const std::function<void(std::size_t)>& job) {
    std::vector<Outcome<void>> outcomes(count);
    std::vector<std::jthread> threads;
    for (std::size_t index = 0; index < count; ++index) {
        threads.emplace_back([&, index] {
            const auto work = [&] { job(index); };
            outcomes[index].set_from(work);
        });
    }
    threads.clear();
    for (Outcome<void>& outcome : outcomes) outcome.take();
}

}  // namespace weft::compare
