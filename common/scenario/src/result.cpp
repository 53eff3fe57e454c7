#include <weft/scenario/result.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace weft::scenario {
namespace {

std::string_view name_of(Outcome outcome) {
    return outcome == Outcome::ok ? "ok" : "error";
}

}  // namespace

std::optional<std::size_t> first_difference(const Result& a, const Result& b) {
    const auto same = [](const Event& x, const Event& y) {
        return x.at_ms == y.at_ms && x.text == y.text;
    };
    const auto [in_a, in_b] = std::ranges::mismatch(a.events, b.events, same);
    if (in_a == a.events.end() && in_b == b.events.end() && a.total_ms == b.total_ms &&
        a.outcome == b.outcome && a.cannot_run.empty() == b.cannot_run.empty()) {
        return std::nullopt;
    }
    return in_a - a.events.begin();
}

void snap_to_grid(Result& result, Millis grid) {
    const auto snap = [grid](Millis& ms) { ms = grid == 0 ? 0 : (ms + grid / 2) / grid * grid; };
    for (Event& event : result.events) snap(event.at_ms);
    for (Step& step : result.steps) snap(step.at_ms);
    snap(result.total_ms);
}

Json to_json(const Result& result) {
    if (!result.cannot_run.empty()) return nullptr;
    Json::Array events;
    for (const Event& event : result.events) {
        events.emplace_back(Json::Object{{"at_ms", event.at_ms}, {"text", event.text}});
    }
    return Json::Object{{"events", std::move(events)},
                        {"total_ms", result.total_ms},
                        {"outcome", name_of(result.outcome)}};
}

Result result_from_json(const Json& json) {
    if (json.is_null()) return {.cannot_run = "it cannot run this program"};
    Result result;
    for (const Json& event : json.at("events").array()) {
        result.events.push_back({event.at("at_ms").integer(), event.at("text").string()});
    }
    result.total_ms = json.at("total_ms").integer();
    result.outcome = json.at("outcome").string() == "ok" ? Outcome::ok : Outcome::error;
    return result;
}

std::string summary(const Result& result) {
    if (!result.cannot_run.empty()) return result.cannot_run;
    std::string lines;
    for (const Event& event : result.events) {
        lines += fmt::format("{}{} {}", lines.empty() ? "" : ", ", event.text, event.at_ms);
    }
    return fmt::format("{}; {} at {}", lines.empty() ? "nothing" : lines, name_of(result.outcome),
                       result.total_ms);
}

}  // namespace weft::scenario
