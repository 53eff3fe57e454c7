// The step-through page. All is worked out here; page/page.js only picks what a step shows, and
// describes the shape of the data.
#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <map>

#include <weft/strings.hpp>
#include <weft/terminal.hpp>

#include "embedded.hpp"
#include "formats.hpp"
#include "text.hpp"

namespace weft::timeline {
namespace {

constexpr int wide = 720;
constexpr int narrow = 380;
constexpr unsigned context_lines = 3;

template <class Items, class Write>
std::string json_array(const Items& items, Write write) {
    std::string text;
    for (const auto& item : items) text += (text.empty() ? "" : ",") + write(item);
    return "[" + text + "]";
}

std::vector<std::string> split(std::string_view text, std::string_view separator) {
    std::vector<std::string> parts;
    for (std::size_t start = 0; start < text.size();) {
        const std::size_t end = std::min(text.find(separator, start), text.size());
        parts.emplace_back(text.substr(start, end - start));
        start = end + separator.size();
    }
    return parts;
}

// A compiler that was given paths from the build folder names a file "../../chapters/...".
std::string_view from_root(std::string_view name) {
    while (name.starts_with("../")) name.remove_prefix(3);
    return name;
}

// A file that cannot be read has no text.
std::string read_source(const std::string& name) {
    std::ifstream file{fmt::format("{}/{}", embedded::source_tree, from_root(name))};
    if (!file) file.open(name);
    std::string text;
    std::getline(file, text, '\0');
    return text;
}

// The few lines around each place that a step names.
class Excerpts {
public:
    explicit Excerpts(const TimelineSource& own) : own_(own) {}

    int index_of(Place place) {
        if (place.line == 0) return -1;
        const auto [entry, fresh] =
            indices_.try_emplace(std::pair{place.file, place.line}, static_cast<int>(all_.size()));
        if (fresh) all_.push_back(excerpt(place));
        return entry->second;
    }

    [[nodiscard]] std::string json() const {
        return json_array(all_, [](const std::string& excerpt) { return excerpt; });
    }

private:
    std::string excerpt(Place place) {
        const bool own = *place.file == '\0';
        const std::string name = own ? own_.name : place.file;
        const auto [file, fresh] = files_.try_emplace(name);
        if (fresh) file->second = split_lines(own ? own_.text : read_source(name));
        const std::span<const std::string> lines = file->second;
        const std::size_t first = std::max(place.line, context_lines + 1) - context_lines;
        const auto near =
            place.line > lines.size()
                ? lines.first(0)
                : lines.first(std::min<std::size_t>(place.line + context_lines, lines.size()))
                      .subspan(first - 1);
        return fmt::format(
            R"({{"file":{},"line":{},"first":{},"text":{}}})",
            json_string(printable(from_root(name))), place.line, first,
            json_array(near, [](const std::string& line) { return json_string(printable(line)); }));
    }

    const TimelineSource& own_;
    std::map<std::string, std::vector<std::string>> files_;
    std::map<std::pair<std::string_view, unsigned>, int> indices_;
    std::vector<std::string> all_;
};

std::string members_json(const std::vector<Span>& members) {
    return json_array(members, [](const Span& member) {
        return fmt::format(R"([{},{},"{}",{}])", member.from, member.to, name_of(member.state),
                           json_string(member.label));
    });
}

std::string run_json(const Story& story, const Axis& axis) {
    Excerpts excerpts{story.source};
    std::size_t next = 0;
    const std::string steps = json_array(story.steps, [&](const Step& step) {
        // The cursor goes after the step, so that what it began can be seen.
        const double x =
            axis.x[next] + (step.drawn ? std::min(axis.x[next + 1] - axis.x[next], 0.01) : 0);
        ++next;
        return fmt::format("\n[{},\"{}\",{:.4f},{},{},{}]", step.at.count(), time_text(step.at), x,
                           step.task, excerpts.index_of(step.place), json_string(step.sentence));
    });
    const std::string panels = json_array(story.panels, [](const Panel& panel) {
        return fmt::format("\n{{\"title\":{},\"members\":{}}}", json_string(panel.title),
                           members_json(panel.members));
    });
    return fmt::format(
        R"({{"title":{},"steps":{},"panels":{},"output":{},"excerpts":{},"wide":{},"narrow":{}}})",
        json_string(heading_of(story)), steps, panels, members_json(story.output), excerpts.json(),
        json_string(lanes_svg(story, axis, wide)), json_string(lanes_svg(story, axis, narrow)));
}

}  // namespace

std::string to_page(std::span<const Story> stories) {
    const std::vector<Axis> axes = lay_out(stories);
    std::size_t next = 0;
    const std::map<std::string, std::string> parts{
        {"data",
         json_array(stories, [&](const Story& story) { return run_json(story, axes[next++]); })},
        {"figure", to_svg(stories)},
        {"page.css", embedded::page_css},
        {"page.js", embedded::page_js}};
    // Every other piece of the template is the name of a part.
    std::string page;
    bool is_name = false;
    for (const std::string& piece : split(embedded::page_html, "@@")) {
        page += is_name ? parts.at(piece) : piece;
        is_name = !is_name;
    }
    return page;
}

}  // namespace weft::timeline
