#include <weft/scenario.hpp>

#include <support/catch.hpp>

using namespace weft;
using namespace weft::scenario;
using test::has_text;

TEST_CASE("a result has the JSON form of a trace") {
    const Result result{.events = {{0, "say \"hi\"", 3}}, .total_ms = 5, .outcome = Outcome::error};
    const std::string text = to_json(result).dump();
    CHECK(text == R"({"events":[{"at_ms":0,"text":"say \"hi\""}],"total_ms":5,"outcome":"error"})");
    CHECK(summary(result_from_json(Json::parse(text))) == "say \"hi\" 0; error at 5");
    CHECK(to_json({.cannot_run = "no"}).is_null());
}

TEST_CASE("results part at a text, a time, a missing line or their end") {
    const Result result{.events = {{0, "a"}, {100, "b"}}, .total_ms = 100};
    CHECK(!first_difference(result, result));
    CHECK(first_difference(result, {.events = {{0, "b"}}}) == 0U);
    CHECK(first_difference(result, {.events = {{0, "a"}, {200, "b"}}}) == 1U);
    CHECK(first_difference(result, {.events = {{0, "a"}}, .total_ms = 100}) == 1U);
    CHECK(first_difference(result, {.events = result.events, .total_ms = 200}) == 2U);
}

TEST_CASE("times snap to the nearest step of the grid") {
    Result result{.events = {{49, "a"}, {151, "b"}}, .total_ms = 304};
    snap_to_grid(result, 100);
    CHECK(summary(result) == "a 0, b 200; ok at 300");
}

TEST_CASE("JSON keeps its values and their order") {
    const std::string text = R"({"z":[1,-2.5,true,null],"a":{"é":"\n"},"empty":[]})";
    const Json json = Json::parse(text);
    CHECK(json.dump() == text);
    CHECK(json.at("z").array()[0].integer() == 1);
    CHECK(json.at("z").array()[1].number() == -2.5);
    CHECK(json.find("missing") == nullptr);
    CHECK(Json("a\xFFz").dump() == "\"a\uFFFDz\"");
}

TEST_CASE("bad JSON, or the wrong type, says why") {
    CHECK_THROWS_WITH(Json::parse("{1"), has_text("line 1, column 2"));
    CHECK_THROWS_WITH(Json::parse(std::string(9999, '[') + std::string(9999, ']')),
                      has_text("nests more than 200"));
    CHECK_THROWS_WITH(Json(5).string(), has_text("expected a string"));
    CHECK_THROWS_WITH(Json::parse("{}").at("x"), has_text("no \"x\""));
}
