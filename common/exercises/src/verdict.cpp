#include <exercises/verdict.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstring>

#include <weft/terminal.hpp>

namespace weft::exercises {
namespace {

constexpr std::size_t most_lines = 25;
constexpr int longest_line = 300;

Lines relative_lines(const Evidence& evidence, const std::string& text) {
    return split_lines(replace_all(text, evidence.root.string() + "/", ""));
}

Lines shortened(Lines lines) {
    if (lines.size() > most_lines) {
        const std::string rest = fmt::format("... and {} more lines", lines.size() - most_lines);
        lines.resize(most_lines);
        lines.push_back(rest);
    }
    for (std::string& line : lines) {
        if (width_of(line) > longest_line) line = shorten(line, longest_line);
    }
    return lines;
}

// If the line names a place in one of the learner's files: that place, and the code there.
Lines quote(const Evidence& evidence, const std::string& line) {
    for (const auto& [path, code] : evidence.learner) {
        const std::size_t at = line.find(path + ":");
        if (at == std::string::npos) continue;
        const std::size_t number = std::strtoul(line.c_str() + at + path.size() + 1, nullptr, 10);
        if (number < 1 || number > code.size()) continue;
        return {fmt::format("{}:{}", path, number),
                fmt::format("{:5} | {}", number, code[number - 1])};
    }
    return {};
}

Lines first_quote(const Evidence& evidence, Lines::const_iterator from, Lines::const_iterator to) {
    for (; from != to; ++from) {
        if (Lines quoted = quote(evidence, *from); !quoted.empty()) return quoted;
    }
    return {};
}

Lines::const_iterator find_line(const Lines& lines, std::initializer_list<std::string_view> parts) {
    return std::find_if(lines.begin(), lines.end(), [&](const std::string& line) {
        return std::any_of(parts.begin(), parts.end(),
                           [&](auto part) { return contains(line, part); });
    });
}

bool same_line(const std::string& a, const std::string& b) {
    return lower(squeeze(a)) == lower(squeeze(b));
}

Lines side_by_side(const std::string& left_title, Lines left, const std::string& right_title,
                   Lines right) {
    std::size_t width = left_title.size();
    for (const std::string& line : left) width = std::max(width, line.size());
    const std::size_t rows = std::max(left.size(), right.size());
    left.resize(rows, "-");
    right.resize(rows, "-");
    std::size_t first = 0;
    while (first < rows && same_line(left[first], right[first])) ++first;
    Lines table{fmt::format("{:{}}    {}", left_title, width, right_title)};
    const std::size_t start = first > most_lines / 2 ? first - most_lines / 2 : 0;
    if (start > 0) table.push_back(fmt::format("... {} lines that agree", start));
    for (std::size_t row = start; row < rows; ++row) {
        table.push_back(fmt::format("{:{}}    {}{}", left[row], width, right[row],
                                    row == first ? "    <- the first difference" : ""));
    }
    return shortened(table);
}

// The items of a list as Catch2 prints it, without its braces: "a", "b" or 1, 2.
Lines items_of(const std::string& list) {
    Lines items{""};
    bool quoted = false;
    int depth = 0;
    for (const char c : list) {
        if (c == '"') quoted = !quoted;
        if (!quoted) depth += static_cast<int>(c == '{') - static_cast<int>(c == '}');
        if (c == ',' && !quoted && depth == 0) {
            items.emplace_back();
        } else if (c != '"') {
            items.back() += c;
        }
    }
    for (std::string& item : items) item = trim(item);
    return without_outer_blanks(items);
}

// Two lists that should have been equal go side by side; the expected one is the right operand.
Lines explain(const std::string& expansion) {
    const std::string text = squeeze(expansion);
    const std::string_view middle = "} == {";
    const std::size_t at = text.find(middle);
    if (!text.starts_with('{') || !text.ends_with('}') || at == std::string::npos) {
        return split_lines("which is: " + expansion);
    }
    const std::size_t right = at + middle.size();
    return side_by_side("expected", items_of(text.substr(right, text.size() - right - 1)), "actual",
                        items_of(text.substr(1, at - 1)));
}

// A sanitizer tells its story in stacks, each under a heading. This keeps the headings, and under
// each the innermost line that the learner wrote, or else the innermost one of the course.
Lines digest_of_stacks(const Evidence& evidence, Lines::const_iterator from,
                       Lines::const_iterator to) {
    const auto is_frame = [](const std::string& line) { return trim(line).starts_with('#'); };
    const auto is_ours = [](const std::string& line) {
        return contains(line, " chapters/") || contains(line, " tests/");
    };
    Lines story;
    for (auto stack = std::find_if(from, to, is_frame); stack != to;
         stack = std::find_if(from, to, is_frame)) {
        std::string heading = stack == from ? "" : trim(stack[-1]);
        if (!heading.ends_with(':') || heading.starts_with("==")) heading = "at:";
        from = std::find_if_not(stack, to, is_frame);
        Lines place = first_quote(evidence, stack, from);
        const auto ours = std::find_if(stack, from, is_ours);
        if (place.empty() && ours != from) place = {words_of(*ours).back()};
        if (place.empty() || contains(heading, " created ")) continue;  // a thread or a mutex
        place[0] = heading + " " + place[0];
        append(story, place);
    }
    return story;
}

std::string cause_of_crash(const Lines& err, Lines::const_iterator line) {
    if (contains(*line, "runtime error: ")) return line->substr(line->find("runtime error: ") + 15);
    if (contains(*line, "LeakSanitizer")) return "memory was leaked";
    const auto summary = find_line(err, {"SUMMARY: "});
    if (contains(*line, "ThreadSanitizer: data race")) return "data race";
    const std::string& text =
        summary != err.end() && contains(*line, "attempting") ? *summary : *line;
    const std::string kind = words_of(text.substr(text.find("Sanitizer: ") + 11) + " ?")[0];
    if (kind == "SEGV") return "SEGV, the use of a null or wild pointer";
    return kind == "ABRT" ? "the program aborted" : kind;
}

Lines failure_in(const TestReport& report) {
    Lines details = report.messages;
    append(details, split_lines(report.exception));
    if (!report.assertion.empty()) details.push_back(report.assertion);
    if (!report.assertion.empty() && report.exception.empty() &&
        !contains(report.assertion, "(" + report.expansion + ")")) {
        append(details, explain(report.expansion));
    }
    return details;
}

}  // namespace

std::string name_of(Outcome outcome) {
    constexpr std::array names{"solved",  "todo", "does-not-compile", "failed",
                               "crashed", "hung", "skipped"};
    return names.at(static_cast<std::size_t>(outcome));
}

Verdict judge_build(const Evidence& evidence, const std::string& errors) {
    const Lines lines = relative_lines(evidence, errors);
    const auto error = find_line(lines, {"undefined reference", "multiple definition", "error: "});
    Verdict verdict{Outcome::does_not_compile, "does not compile.", {}, errors};
    if (error == lines.end()) {
        verdict.details = shortened(lines);
        return verdict;
    }
    // An error inside a library's template comes with the line of the learner's that led to it.
    const auto next =
        std::find_if(error + 1, lines.end(), [](auto& line) { return contains(line, "error: "); });
    Lines place = first_quote(evidence, error, next);
    if (place.empty()) place = first_quote(evidence, lines.begin(), error);
    verdict.details = {*error};
    if (!place.empty() && error->starts_with(place[0])) place.erase(place.begin());
    append(verdict.details, place);
    verdict.details = shortened(verdict.details);
    return verdict;
}

Verdict judge_tests(const Evidence& evidence, const Finished& run, const TestReport& report) {
    const Lines err = relative_lines(evidence, run.err);
    const auto todo = find_line(err, {"todo() reached at "});
    const auto crash = find_line(err, {"runtime error: ", "Sanitizer: "});
    Lines said(err.begin(), crash);  // the program's own words, such as a hang report
    std::erase_if(said, [](auto& line) {
        return line.starts_with("=====") || contains(line, "DEADLYSIGNAL");
    });
    said = shortened(without_outer_blanks(said));
    const Lines stacks = digest_of_stacks(evidence, crash, err.end());

    Verdict verdict{Outcome::failed, "", {}, run.out + run.err};
    if (todo != err.end())
        return {Outcome::todo, "not written yet.", quote(evidence, *todo), run.err};
    if (report.failed) {
        verdict.headline =
            report.exception.empty() ? "a test failed." : "a test ended in an exception.";
        verdict.details = shortened(relative_lines(evidence, join_lines(failure_in(report))));
        append(verdict.details, said);
    } else if (run.timed_out) {
        verdict = {Outcome::hung, "did not finish, and was stopped: a hang or an endless loop.",
                   said, verdict.log};
        append(verdict.details, stacks);
    } else if (crash != err.end() || run.status > 128) {
        const std::string cause =
            crash != err.end() ? cause_of_crash(err, crash) : strsignal(run.status - 128);
        verdict = {Outcome::crashed, "crashed: " + cause + ".", shortened(stacks), verdict.log};
        append(verdict.details, said);
    } else if (!report.complete || !report.ran_a_test || run.status != 0) {
        verdict.headline =
            fmt::format("exited with status {} before its tests had passed.", run.status);
        verdict.details = said;
    } else if (const Lines out = split_lines(run.out); find_line(out, {"SKIPPED ("}) != out.end()) {
        return {Outcome::skipped,
                "cannot be checked on this machine.",
                {*find_line(out, {"SKIPPED ("})}};
    } else {
        return {Outcome::solved, "solved."};
    }
    if (report.ran_a_test && (report.failed || !report.complete)) {
        verdict.details.push_back(fmt::format("In the test \"{}\", {}", report.test,
                                              relative_lines(evidence, report.place).at(0)));
    }
    return verdict;
}

Verdict judge_prediction(const Lines& predicted, const Lines& printed) {
    Lines actual = printed;
    std::erase_if(actual, [](const std::string& line) { return trim(line).empty(); });
    if (std::equal(predicted.begin(), predicted.end(), actual.begin(), actual.end(), same_line)) {
        return {Outcome::solved, "solved."};
    }
    return {Outcome::failed, "the program printed something else.",
            side_by_side("you predicted", predicted, "it printed", actual)};
}

Lines describe_traps(const Evidence& evidence, const std::string& matches) {
    const std::map<std::string, std::string> advice{
        {"\"trap-b\"", "Give this lambda or aggregate a name, on a line before the co_await."},
        {"\"trap-c\"", "Store the result of the co_await in a variable, then test the variable."},
        {"\"trap-d\"", "Keep co_await away from &&, || and ?:. Use an if, or a named variable."},
        {"\"trap-e\"", "Store the result of the co_await in a variable, then check the variable."}};
    for (const std::string& line : relative_lines(evidence, matches)) {
        const Lines place = quote(evidence, line);
        for (const auto& [trap, remedy] : advice) {
            if (place.empty() || !contains(line, trap + " binds here")) continue;
            return {"", place[0] + ": g++ 12 is known to miscompile this form.", place[1], remedy};
        }
    }
    return {};
}

}  // namespace weft::exercises
