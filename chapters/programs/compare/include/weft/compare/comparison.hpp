// One program's runs on several stages and languages, and how they are shown.
#pragma once

#include <functional>

#include <weft/scenario.hpp>
#include <weft/table.hpp>

namespace weft::compare {

using Names = std::vector<std::string>;

struct Run {
    std::string name;  // a stage, a model such as "node", or "node (real)"
    scenario::Result result;
    std::string ending;   // in place of "(end)" or "(error)"
    std::string remark;   // a line for below the table
    bool broken = false;  // this machine could not run it, as against the stage not expressing it
};
using Runs = std::vector<Run>;

// Runs that agree.
struct Column {
    std::vector<const Run*> runs;

    [[nodiscard]] const Run& first() const { return *runs.front(); }
};

// How two runs differ: the index of the first line at which they do, and the reason in a sentence.
struct Judge {
    std::function<std::optional<std::size_t>(const Run&, const Run&)> parting;
    std::function<std::string(const Run&, const Run&)> rule;
};

// Leaves out those that could not run.
std::vector<Column> columns_of(const Runs& runs, const Judge& judge);

// The pieces of a table.
void add_headings(table::Table& table, const std::vector<Column>& columns);
table::Cell line_cell(const Run& run, std::size_t index);
table::Cell end_cell(const Run& run);

// The runs side by side, with the first line at which they part, and the rules behind that.
void show_runs(table::Page& page, const Runs& runs, const Judge& judge);
// Races, remarks, and why a run is missing.
void show_notes(table::Page& page, const Runs& runs);

std::string seconds(scenario::Millis time);  // "1.5 s"
std::string listed(const Names& names);      // "a, b and c"

// Calls `job(0)` to `job(count - 1)`, each on a thread of its own.
void side_by_side(std::size_t count, const std::function<void(std::size_t)>& job);

}  // namespace weft::compare
