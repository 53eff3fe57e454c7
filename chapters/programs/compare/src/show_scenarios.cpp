#include <fmt/format.h>

#include <algorithm>
#include <array>

#include <weft/compare/scenarios.hpp>
#include <weft/real.hpp>
#include <weft/rule.hpp>
#include <weft/terminal.hpp>

namespace weft::compare {
namespace {

using scenario::Program;
using table::Cell;
using table::Style;

constexpr std::size_t most_source_lines = 60;  // a longer program is not shown
constexpr int most_summary_width = 400;

std::optional<std::size_t> parting(const Run& a, const Run& b) {
    return first_difference(a.result, b.result);
}

void show_source(table::Page& page, const Program& program) {
    std::vector<std::vector<Cell>> blocks;
    std::size_t lines = 0;
    for (const scenario::Function& function : program.functions) {
        lines += 1 + function.body.size();
        if (lines > most_source_lines) return;
        blocks.push_back({{"fn " + function.name, Style::strong, std::to_string(function.line)}});
        for (const scenario::Statement& statement : function.body) {
            blocks.back().push_back({"  " + program.spell(function, statement), Style::plain,
                                     std::to_string(statement.line)});
        }
    }
    page.add_blocks(blocks);
}

void show_footer(table::Page& page, const ScenarioOptions& options) {
    Names models;
    Names versions;
    for (const std::string& name : options.columns) {
        if (std::ranges::count(languages(), name) == 0) continue;
        models.push_back(name);
        const std::string version = options.real_languages ? scenario::real_version(name) : "";
        if (!version.empty()) versions.push_back(version);
    }
    if (models.size() < options.columns.size()) {
        page.add(options.real_time
                     ? "Each stage ran on the wall clock; times are rounded to the scenario's grid."
                     : "Each stage really ran, on a virtual clock that skips the waits "
                       "(--real-time sits through them).",
                 Style::faint);
    }
    if (models.empty()) return;
    const std::string real = !options.real_languages ? " (--real runs the real thing too)"
                             : versions.empty()      ? ""
                                                     : "; (real) is " + listed(versions);
    page.add(fmt::format("{} {} chapter 08's model{}{}.", listed(models),
                         models.size() == 1 ? "is" : "are", models.size() == 1 ? "" : "s", real),
             Style::faint);
}

}  // namespace

std::string summary_of(const Program& program) {
    std::string summary;
    for (const std::string& line : program.lines) {
        const std::size_t start = line.find_first_not_of(" \t\r");
        if (start == std::string::npos && summary.empty()) continue;
        if (start == std::string::npos || line[start] != '#') break;
        const std::size_t text = line.find_first_not_of("# \t\r");
        if (text == std::string::npos) continue;
        summary += (summary.empty() ? "" : " ") +
                   line.substr(text, line.find_last_not_of(" \t\r") + 1 - text);
    }
    return shorten(summary, most_summary_width);
}

void show_scenario(table::Page& page, const Program& program, const Runs& runs,
                   const ScenarioOptions& options) {
    const std::string summary = summary_of(program);
    page.add(program.file + (summary.empty() ? "" : ": " + summary), Style::strong);
    page.skip_line();
    show_source(page, program);
    const auto rule = [&](const Run& a, const Run& b) {
        return rule_behind(program, {a.name, a.result}, {b.name, b.result});
    };
    show_runs(page, runs, {parting, rule});
    page.skip_line();
    show_footer(page, options);
}

void show_hello_world(table::Page& page, const std::vector<Runs>& ways,
                      const ScenarioOptions& options) {
    const std::array<std::array<const char*, 3>, 3> labels{{
        {"start is a", "plain call", ""},
        {"start is a", "spawn", ""},
        {"a spawn, and", "both waits hold", "their thread"},
    }};
    // Stages share a column only if they agree all three ways.
    const auto in_way = [&](const Runs& way, const Run& run) -> const Run& {
        return way[&run - ways[0].data()];
    };
    const auto parting_in_any = [&](const Run& a, const Run& b) -> std::optional<std::size_t> {
        for (const Runs& way : ways) {
            if (const auto line = parting(in_way(way, a), in_way(way, b))) return line;
        }
        return std::nullopt;
    };
    const std::vector<Column> columns = columns_of(ways[0], {parting_in_any, {}});

    table::Table table{.label_columns = 1};
    add_headings(table, columns);
    for (std::size_t way = 0; way < ways.size(); ++way) {
        for (std::size_t line = 0; line < labels[way].size(); ++line) {
            table::Row row{{{labels[way][line]}}, false, line == 0};
            for (const Column& column : columns) {
                const Run& run = in_way(ways[way], column.first());
                const bool last = line + 1 == labels[way].size();
                Cell cell = last ? end_cell(run) : line_cell(run, line);
                if (cell.text == "Hello")
                    cell.style = Style::notice;  // so that the order stands out
                row.cells.push_back(std::move(cell));
            }
            table.rows.push_back(std::move(row));
        }
    }

    page.add("When does it print? One program, on the stages of the runtime that you will build.",
             Style::strong);
    page.skip_line();
    page.add("  print_hello:  print Hello, wait 1 s");
    page.add(
        "  main:         start print_hello, wait 1 s, print World, wait for print_hello to end");
    page.skip_line();
    page.add(table);
    page.skip_line();
    Runs all;
    for (const Runs& way : ways) all.insert(all.end(), way.begin(), way.end());
    show_notes(page, all);
    page.add(
        "Those that agree share a column. To see why the rest differ: weft compare hello_call");
    show_footer(page, options);
}

}  // namespace weft::compare
