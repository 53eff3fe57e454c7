// Lanes as a figure. States differ in shape as well as in colour.
#include <fmt/format.h>

#include <algorithm>

#include <weft/terminal.hpp>

#include "formats.hpp"
#include "text.hpp"

namespace weft::timeline {
namespace {

constexpr int figure_width = 760;
constexpr int margin = 12;
constexpr int bar_height = 14;
constexpr int row_height = 19;
constexpr int note_height = 14;
constexpr double letter = 6.7;  // the width of a character in a lane
constexpr std::size_t most_rows = 48;

// The figure has a background of its own, in case a page's colours are not the system's.
constexpr const char* style = R"svg(<style>
.weft{--paper:#fff;--ink:#1f2328;--soft:#59636e;--rule:#d1d9e0;--shade:#f1f3f6;--run:#1a7f4b;
--ready:#a36a00;--pale:#ffe9a8;--block:#c62f3a;--rose:#ffdcdc;--note:#0b5cc4;
font:11px ui-monospace,"DejaVu Sans Mono",Menlo,Consolas,monospace}
@media(prefers-color-scheme:dark){.weft{--paper:#1b1f27;--ink:#e6edf3;--soft:#a0aab6;--rule:#3d444d;
--shade:#272d38;--run:#46c07e;--ready:#e3b341;--pale:#4d3f14;--block:#ff7b80;--rose:#54242a;
--note:#79b8ff}}
.weft text{fill:var(--ink);white-space:pre}.weft .paper{fill:var(--paper)}
.weft .heading{font:600 14px system-ui,sans-serif}.weft .worker{font-weight:700}
.weft .soft{fill:var(--soft)}.weft .shade{fill:var(--shade)}.weft .rule{stroke:var(--rule)}
.weft .running{fill:var(--run)}.weft .ready{fill:var(--pale);stroke:var(--ready)}
.weft .blocking{fill:url(#hatch);stroke:var(--block)}.weft .rose{fill:var(--rose)}
.weft .waiting{stroke:var(--soft);stroke-width:1.5;stroke-dasharray:2 3}
.weft .on-running{fill:var(--paper)}.weft .on-waiting{fill:var(--soft)}
.weft .print,.weft .steal{fill:var(--note)}.weft .cancel,.weft .failure{fill:var(--block)}
.weft .arrow{stroke:var(--note);stroke-width:1.5}.weft .stripe{stroke:var(--block)}
</style>
<defs><pattern id="hatch" width="5" height="5" patternUnits="userSpaceOnUse"
patternTransform="rotate(45)"><rect class="rose" width="5" height="5"/>
<path class="stripe" d="M1 0v5"/></pattern></defs>
)svg";

std::string text_at(double x, int y, std::string_view type, std::string_view text) {
    return fmt::format(R"(<text class="{}" x="{:.0f}" y="{}">{}</text>)", type, x, y,
                       xml_escaped(text));
}

std::string box(std::string_view type, double x, int y, double width, int height) {
    return fmt::format(R"(<rect class="{}" x="{:.0f}" y="{}" width="{:.0f}" height="{}"/>)", type,
                       x, y, width, height);
}

std::string bar(State state, int x, int y, int width) {
    if (state != State::waiting) return box(name_of(state), x, y, width, bar_height);
    return fmt::format(R"(<path class="waiting" d="M{} {}h{}"/>)", x, y + bar_height / 2, width);
}

// A triangle with its tip at (x, y), which points down if `height` is positive.
std::string pointer(std::string_view type, int x, int y, int height) {
    return fmt::format(R"(<path class="{}" d="M{} {}l-4 {}h8z"/>)", type, x, y, -height);
}

const char* name_of(Mark::Kind kind) {
    return std::array{"print", "cancel", "failure", "steal"}.at(static_cast<std::size_t>(kind));
}

// Draws from the top down.
class Figure {
public:
    Figure(int width, std::span<const Story> stories) : width_(width) {
        int longest = 8;
        for (const Story& story : stories) {
            for (const Row& row : rows_of(story.tasks, most_rows)) {
                longest = std::max(longest, width_of(row.name));
            }
        }
        name_columns_ = std::min(longest, static_cast<int>(width * 0.28 / letter));
        left_ = 2 * margin + static_cast<int>(name_columns_ * letter);
        cells_ = width - left_ - margin;
    }

    void add_heading(const std::string& heading) {
        y_ += 20;
        front_ += text_at(margin, y_ - 6, "heading", shorten(heading, width_ / 8));
    }

    void add_lanes(const Story& story, const Axis& axis) {
        top_ = y_ + 16;
        y_ = top_ + 5;
        std::vector<int> worker_tops;
        for (const Row& row : rows_of(story.workers, most_rows)) {
            worker_tops.push_back(add_row(row, axis, "worker", -1));
        }
        add_steals(story, axis, worker_tops);
        if (!story.workers.empty()) {
            back_ += fmt::format(R"(<path class="rule" d="M{} {}H{}"/>)", margin, y_ + 1,
                                 width_ - margin);
            y_ += 8;
        }
        int task = 0;
        for (const Row& row : rows_of(story.tasks, most_rows)) add_row(row, axis, "name", task++);
        bottom_ = y_;
        add_axis(axis);
        if (!story.cut.empty()) {
            front_ += text_at(margin, y_ + 12, "failure", story.cut);
            y_ += note_height;
        }
        y_ += 10;
    }

    void add_legend() {
        int x = margin;
        const auto entry = [&](const std::string& label) {
            const int width = 38 + static_cast<int>(width_of(label) * letter);
            if (x + width > width_ + margin) {
                x = margin;
                y_ += row_height;
            }
            front_ += text_at(x + 25, y_ + 11, "soft", label);
            return std::exchange(x, x + width);
        };
        for (const State state : {State::running, State::ready, State::waiting, State::blocking}) {
            const int at = entry(name_of(state));
            front_ += bar(state, at, y_, 20);
        }
        const int printed = entry("printed");
        front_ += pointer("print", printed + 14, y_ + 11, 7);
        const int widened = entry("brief steps, widened");
        front_ += box("shade rule", widened, y_, 20, bar_height);
        y_ += bar_height;
    }

    [[nodiscard]] std::string finish(std::string_view title) const {
        return fmt::format(
            R"(<svg xmlns="http://www.w3.org/2000/svg" class="weft" role="img" aria-label="{0}" )"
            R"(viewBox="0 0 {1} {2}" width="{1}" height="{2}" data-left="{3}" data-cells="{4}" )"
            R"(data-top="{8}" data-bottom="{9}">)"
            "\n{5}"
            R"(<rect class="paper" width="{1}" height="{2}" rx="6"/>)"
            "\n{6}\n{7}</svg>\n",
            xml_escaped(title), width_, y_ + margin, left_, cells_, style, back_, front_, top_,
            bottom_);
    }

private:
    [[nodiscard]] int x_of(const Axis& axis, int step) const {
        return left_ + axis.cell(step, cells_);
    }

    // Returns the top of the row's bars.
    int add_row(const Row& row, const Axis& axis, std::string_view type, int task) {
        const bool single = row.lanes.size() == 1;
        front_ += fmt::format(R"(<g data-task="{}">)", task);
        if (single && task >= 0) add_marks(row.lanes.front(), axis);
        front_ += text_at(margin, y_ + 11, type, shorten(row.name, name_columns_));
        add_bars(paint(row, axis, cells_));
        if (single) add_labels(row.lanes.front(), axis);
        front_ += "</g>\n";
        return std::exchange(y_, y_ + row_height + (task < 0 ? 8 : 0));
    }

    // Running goes on top, and is never too thin to see.
    void add_bars(const std::vector<State>& states) {
        std::string running;
        for (int from = 0, to = 0; from < cells_; from = to) {
            const State state = states[from];
            while (to < cells_ && states[to] == state) ++to;
            if (state == State::running) {
                running += bar(state, left_ + from, y_, std::max(to - from, 3));
            } else if (state != State::none) {
                front_ += bar(state, left_ + from, y_, to - from);
            }
        }
        front_ += running;
    }

    // Names each span that has room for it.
    void add_labels(const Lane& lane, const Axis& axis) {
        for (const Span& span : lane.spans) {
            const int x = x_of(axis, span.from);
            const int width = x_of(axis, span.to) - x;
            const int room = static_cast<int>((width - 10) / letter);
            if (span.label.empty() || room < std::min(width_of(span.label), 8)) continue;
            const std::string label = shorten(span.label, room);
            const double size = width_of(label) * letter;
            const double start = x + (width - size) / 2;
            if (span.state == State::waiting || span.state == State::blocking) {
                const char* ground = span.state == State::waiting ? "paper" : "rose";
                front_ += box(ground, start - 3, y_ + 1, size + 6, bar_height - 2);
            }
            front_ += text_at(start, y_ + 11, fmt::format("on-{}", name_of(span.state)), label);
        }
    }

    // Marks go above their lane, with their text on the first of three lines that has room.
    void add_marks(const Lane& lane, const Axis& axis) {
        struct Note {
            int x;
            double start;
            std::size_t line;
            const char* type;
            std::string text;
        };
        std::vector<Note> notes;
        std::array<double, 3> free_from{};
        std::size_t lines = 0;
        for (const Mark& mark : lane.marks) {
            const int x = x_of(axis, mark.step);
            if (!notes.empty() && x < notes.back().x + 2) continue;
            Note note{x, x + 7.0, 0, name_of(mark.kind), shorten(mark.text, 32)};
            const double size = width_of(note.text) * letter;
            if (note.start + size > width_ - 2) note.start = x - 7 - size;
            while (note.line < free_from.size() && note.start < free_from.at(note.line))
                ++note.line;
            if (note.line == free_from.size()) {
                note = {x, 0, 0, note.type, ""};
            } else {
                free_from.at(note.line) = note.start + size + 12;
            }
            lines = std::max(lines, note.line + 1);
            notes.push_back(note);
        }
        for (const Note& note : notes) {
            const int y = y_ + 10 + note_height * static_cast<int>(note.line);
            const int foot = y_ + note_height * static_cast<int>(lines);
            if (note.text.empty()) continue;
            front_ += pointer(note.type, note.x, y + 1, 7) + box(note.type, note.x, y, 1, foot - y);
            front_ += text_at(note.start, y, note.type, note.text);
        }
        y_ += note_height * static_cast<int>(lines);
        for (const Note& note : notes) {
            if (note.text.empty()) front_ += box(note.type, note.x, y_ - 3, 1, 3);
        }
    }

    void add_steals(const Story& story, const Axis& axis, const std::vector<int>& tops) {
        const auto top_of = [&](std::size_t lane) { return tops[std::min(lane, tops.size() - 1)]; };
        for (std::size_t thief = 0; thief < story.workers.size(); ++thief) {
            int last = -width_;
            for (const Mark& mark : story.workers[thief].marks) {
                const int x = x_of(axis, mark.step);
                if (x < last + 3) continue;
                const int victim = top_of(mark.victim);
                const bool down = victim < top_of(thief);
                const int from = down ? victim + bar_height : victim;
                const int tip = top_of(thief) + (down ? 4 : bar_height - 4);
                front_ += fmt::format(R"(<path class="arrow" d="M{} {}V{}"/>)", x, from, tip);
                front_ += pointer("steal", x, tip + (down ? 2 : -2), down ? 7 : -7);
                if (x > last + 60) {
                    front_ += text_at(x - 38, down ? tip - 7 : tip + 14, "steal", "steal");
                }
                last = x;
            }
        }
    }

    void add_axis(const Axis& axis) {
        for (const Stretch& part : axis.stretches) {
            const double width = (part.to - part.from) * cells_;
            if (width >= 9)
                back_ += box("shade", left_ + part.from * cells_, top_, width, y_ - top_);
        }
        double free_from = 0;
        for (const Tick& tick : axis.ticks) {
            const double x = left_ + tick.x * cells_;
            const double size = width_of(tick.label) * letter;
            const double start = std::min(x - size / 2, width_ - size - 2);
            if (start < free_from) continue;
            free_from = start + size + 8;
            back_ += fmt::format(R"(<path class="rule" d="M{:.0f} {}V{}"/>)", x, top_ - 2, y_);
            back_ += text_at(start, top_ - 5, "soft", tick.label);
        }
    }

    int width_;
    int name_columns_ = 0;
    int left_ = 0;
    int cells_ = 0;
    int top_ = 0;  // of the last run's lanes
    int bottom_ = 0;
    int y_ = margin / 2;
    std::string back_;
    std::string front_;
};

}  // namespace

std::string to_svg(std::span<const Story> stories) {
    Figure figure{figure_width, stories};
    const std::vector<Axis> axes = lay_out(stories);
    if (stories.empty()) figure.add_heading(nothing_recorded);
    for (std::size_t i = 0; i < stories.size(); ++i) {
        figure.add_heading(heading_of(stories[i]));
        figure.add_lanes(stories[i], axes[i]);
    }
    figure.add_legend();
    return figure.finish("A timeline, with a lane for each task");
}

std::string lanes_svg(const Story& story, const Axis& axis, int width) {
    Figure figure{width, {&story, 1}};
    figure.add_lanes(story, axis);
    figure.add_legend();
    return figure.finish(heading_of(story));
}

}  // namespace weft::timeline
