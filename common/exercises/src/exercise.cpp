#include <exercises/exercise.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace weft::exercises {
namespace {

constexpr std::array<std::string_view, 4> kind_names{"build", "predict", "debug", "use"};

struct Section {
    std::string heading;
    std::map<std::string, std::string> fields;
    Lines text;

    std::string take(const std::string& field) {
        const auto node = fields.extract(field);
        return node ? node.mapped() : "";
    }
};

void require(bool condition, const std::string& fault) {
    if (!condition) throw std::runtime_error(fault);
}

// Fields stand at the top of a section, before its text.
bool read_field(Section& section, const std::string& line) {
    const std::size_t colon = line.find(':');
    if (!section.text.empty() || colon == std::string::npos) return false;
    const std::string name = lower(trim(line.substr(0, colon)));
    for (const char* known : {"kind", "sanitizer", "tests", "shows", "needs"}) {
        if (name != known) continue;
        require(section.fields.emplace(name, trim(line.substr(colon + 1))).second,
                fmt::format("\"{}\" has two {}: lines", section.heading, name));
        return true;
    }
    return false;
}

std::vector<Section> sections_of(const Lines& text) {
    std::vector<Section> sections;
    bool fenced = false;
    for (const std::string& line : text) {
        const std::string bare = trim(line);
        if (bare.starts_with("```")) fenced = !fenced;
        if (!fenced && bare.starts_with(sections.empty() ? "# " : "## ")) {
            sections.push_back({trim(bare.substr(2))});
        } else if (bare.empty() && (sections.empty() || sections.back().text.empty())) {
            continue;
        } else {
            require(!sections.empty(),
                    "the first line must be the title, as in \"# Spawn a task\"");
            if (!read_field(sections.back(), line)) sections.back().text.push_back(line);
        }
    }
    require(!fenced, "a ``` block is not closed");
    require(!sections.empty(), "the file is empty");
    for (Section& section : sections) section.text = without_outer_blanks(section.text);
    return sections;
}

Answer answer_in(Section& section) {
    Answer answer{trim(section.heading.substr(section.heading.find(':') + 1)),
                  section.take("shows")};
    const std::string needs = lower(section.take("needs"));
    require(needs.empty() || needs == "sanitizer", "needs: takes only the word sanitizer");
    answer.needs_sanitizer = !needs.empty();
    bool fenced = false;
    for (const std::string& line : section.text) {
        if (trim(line).starts_with("```")) {
            fenced = !fenced;
            Lines words = words_of(lower(trim(line).substr(3)));
            words.resize(2);
            if (fenced) answer.blocks.push_back({words[1], words[0] == "diff"});
        } else {
            (fenced ? answer.blocks.back().lines : answer.remarks).push_back(line);
        }
    }
    answer.remarks = without_outer_blanks(answer.remarks);
    require(!answer.blocks.empty(), fmt::format("\"{}\" has no ``` block", section.heading));
    return answer;
}

void read_head(Exercise& exercise, Section& head) {
    exercise.title = head.heading;
    exercise.task = head.text;
    const auto* kind = std::find(kind_names.begin(), kind_names.end(), lower(head.take("kind")));
    require(kind != kind_names.end(), "under the title, say kind: build, predict, debug or use");
    exercise.kind = static_cast<Kind>(kind - kind_names.begin());
    const std::string sanitizer = lower(head.take("sanitizer"));
    require(sanitizer.empty() || sanitizer == "address" || sanitizer == "thread",
            "sanitizer: takes address or thread");
    if (sanitizer == "thread") exercise.preset = "tsan";
    exercise.tests = head.take("tests");
    if (exercise.tests.empty()) exercise.tests = exercise.chapter;
}

void read_section(Exercise& exercise, Section& section) {
    const std::string heading = lower(section.heading);
    if (heading.starts_with("hint")) {
        exercise.hints.push_back(section.text);
    } else if (heading == "why") {
        exercise.why = section.text;
    } else if (heading == "stub") {
        exercise.stub = answer_in(section);
    } else if (heading == "output") {
        exercise.output = answer_in(section).blocks[0].lines;
    } else if (heading.starts_with("wrong:")) {
        exercise.wrong.push_back(answer_in(section));
        require(!exercise.wrong.back().shows.empty(),
                fmt::format("\"{}\" needs a shows: line under it", section.heading));
    } else if (heading.starts_with("right:")) {
        exercise.right.push_back(answer_in(section));
    } else {
        require(false, fmt::format("\"{}\" is none of Stub, Hint, Why, Output, Wrong: NAME and "
                                   "Right: NAME",
                                   section.heading));
    }
}

void require_complete(const Exercise& exercise) {
    const bool predict = exercise.kind == Kind::predict;
    require(!exercise.task.empty(), "the task is missing; it goes under the kind: line");
    require(exercise.hints.size() == 3, "there must be three \"## Hint\" sections");
    require(!exercise.why.empty(), "\"## Why\" is missing");
    require(predict != exercise.output.empty(),
            "kind: predict, and no other, has an \"## Output\"");
    require(exercise.kind != Kind::debug || !exercise.stub.blocks.empty(),
            "kind: debug needs a \"## Stub\" with the fault in it");
}

// Lines are matched without regard to spacing.
Lines apply_diff(Lines code, const Lines& diff, const std::string& indent) {
    Lines before;
    Lines after;
    for (const std::string& line : diff) {
        const bool signed_line = line.starts_with('+') || line.starts_with('-');
        const std::string text = line.substr(signed_line || line.starts_with(' ') ? 1 : 0);
        if (!line.starts_with('+')) before.push_back(text);
        if (!line.starts_with('-')) after.push_back(text);
    }
    require(!before.empty(), "a diff needs a line of the solution, to say where it goes");
    const auto same = [](const auto& a, const auto& b) { return squeeze(a) == squeeze(b); };
    const auto at = std::search(code.begin(), code.end(), before.begin(), before.end(), same);
    require(at != code.end(),
            "these lines are not together in the solution:\n" + join_lines(before));
    require(std::search(at + 1, code.end(), before.begin(), before.end(), same) == code.end(),
            "these lines are in the solution twice; add a line of context:\n" + join_lines(before));

    // The new lines move sideways by as much as the first old one would have to.
    const auto depth = [&](const std::string& line) {
        return trim(line).empty() ? indent.size() : line.find_first_not_of(' ');
    };
    for (std::string& line : after) {
        if (trim(line).empty()) continue;
        const std::size_t moved = std::max(depth(line) + depth(*at), depth(before[0]));
        line = std::string(moved - depth(before[0]), ' ') + trim(line);
    }
    code.insert(code.erase(at, at + static_cast<long>(before.size())), after.begin(), after.end());
    return code;
}

}  // namespace

std::string name_of(Kind kind) {
    return std::string(kind_names.at(static_cast<std::size_t>(kind)));
}

Lines Answer::body(const std::string& part, const Lines& solution,
                   const std::string& indent) const {
    Lines code = solution;
    for (const Block& block : blocks) {
        if (block.part != part) continue;
        code =
            block.is_diff ? apply_diff(code, block.lines, indent) : indented(block.lines, indent);
    }
    return code;
}

std::string Exercise::description_path() const {
    return fmt::format("chapters/{}/exercises/{}.md", chapter, stem);
}

Exercise parse_exercise(const std::string& chapter, const std::string& stem, const Lines& text) {
    const int number = std::atoi(stem.c_str());
    Exercise exercise{fmt::format("{}.{}", chapter.substr(0, 2), number), chapter, stem};
    try {
        require(number > 0, "the name must start with the exercise's number, as in 2_spawn.md");
        auto sections = sections_of(text);
        read_head(exercise, sections[0]);
        for (std::size_t i = 1; i < sections.size(); ++i) read_section(exercise, sections[i]);
        for (const Section& section : sections) {
            if (section.fields.empty()) continue;
            require(false, fmt::format("{}: does not belong under \"{}\"",
                                       section.fields.begin()->first, section.heading));
        }
        require_complete(exercise);
    } catch (const std::runtime_error& fault) {
        throw std::runtime_error(exercise.description_path() + ": " + fault.what());
    }
    return exercise;
}

}  // namespace weft::exercises
