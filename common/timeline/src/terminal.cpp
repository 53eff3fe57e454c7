// Lanes of characters.
#include <fmt/format.h>

#include <algorithm>

#include <weft/terminal.hpp>

#include "formats.hpp"

namespace weft::timeline {
namespace {

constexpr int columns = 100;
constexpr int widest_name = 22;
constexpr std::size_t most_lines = 32;

struct Look {
    const char* glyph;
    const char* colour;
};
// In the order of State.
constexpr std::array<Look, state_names.size()> looks{
    {{" ", "0"}, {"·", "2"}, {"░", "33"}, {"x", "31"}, {"█", "32"}}};

// A line of labels, each at its own column. One that would touch the one before is left out.
class Labels {
public:
    bool add(int column, const std::string& label) {
        const int used = width_of(text_);
        if (used > 0 && column <= used) return false;
        text_ += std::string(column - used, ' ') + shorten(label, columns - column);
        return true;
    }
    [[nodiscard]] const std::string& text() const { return text_; }

private:
    std::string text_;
};

struct Drawing {
    bool colour;
    int name_width;

    [[nodiscard]] int left() const { return name_width + 2; }
    [[nodiscard]] int cells() const { return columns - left() - 6; }  // the rest is for labels

    [[nodiscard]] std::string bar(const std::vector<State>& states) const {
        std::string text;
        State last = State::none;
        for (const State state : states) {
            const Look& look = looks.at(static_cast<std::size_t>(state));
            if (colour && state != last) text += fmt::format("\x1b[0;{}m", look.colour);
            text += look.glyph;
            last = state;
        }
        text.erase(text.find_last_not_of(' ') + 1);
        return colour ? text + "\x1b[0m" : text;
    }

    [[nodiscard]] std::string marks(const Lane& lane, const Axis& axis) const {
        constexpr std::size_t most_marks = 50;
        std::array<Labels, 3> lines;
        for (const Mark& mark :
             std::span{lane.marks}.first(std::min(most_marks, lane.marks.size()))) {
            const std::string label =
                mark.kind == Mark::Kind::print ? mark.text : "(" + mark.text + ")";
            for (Labels& line : lines) {
                if (line.add(left() + axis.cell(mark.step, cells()), "^" + shorten(label, 30)))
                    break;
            }
        }
        std::string text;
        for (const Labels& line : lines) text += line.text().empty() ? "" : line.text() + "\n";
        return text;
    }

    [[nodiscard]] std::string rows(std::span<const Lane> lanes, const Axis& axis) const {
        std::string text;
        for (const Row& row : rows_of(lanes, most_lines)) {
            const std::string name = shorten(row.name, name_width);
            text += name + std::string(left() - width_of(name), ' ');
            text += bar(paint(row, axis, cells())) + "\n";
            if (row.lanes.size() == 1) text += marks(row.lanes.front(), axis);
        }
        return text;
    }

    [[nodiscard]] std::string story(const Story& story, const Axis& axis) const {
        Labels ticks;
        for (const Tick& tick : axis.ticks) {
            ticks.add(left() + static_cast<int>(tick.x * cells()), "|" + tick.label);
        }
        return fmt::format("\n{}\n{}\n{}{}{}{}", shorten(heading_of(story), columns), ticks.text(),
                           rows(story.workers, axis), rows(story.tasks, axis), story.cut,
                           story.cut.empty() ? "" : "\n");
    }

    [[nodiscard]] std::string legend() const {
        std::string text = "\n";
        for (const State state : {State::running, State::ready, State::waiting, State::blocking}) {
            text += fmt::format("{} {}  ", bar({state, state}), name_of(state));
        }
        return text + "^printed  (brief steps are widened, to be seen)\n";
    }
};

}  // namespace

std::string to_terminal(std::span<const Story> stories, bool colour) {
    if (stories.empty()) return fmt::format("{}\n", nothing_recorded);
    int name_width = 10;
    for (const Story& story : stories) {
        for (const Row& row : rows_of(story.tasks, most_lines)) {
            name_width = std::max(name_width, std::min(width_of(row.name), widest_name));
        }
    }
    const Drawing drawing{colour, name_width};
    const std::vector<Axis> axes = lay_out(stories);
    std::string text;
    for (std::size_t i = 0; i < stories.size(); ++i) text += drawing.story(stories[i], axes[i]);
    return text + drawing.legend();
}

}  // namespace weft::timeline
