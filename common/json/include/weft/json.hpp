// A JSON value. nlohmann-json reads and writes it, in one source file because it is slow to
// compile.
#pragma once

#include <concepts>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace weft {

// Text that is not JSON, or a value of another type than the one asked for.
struct JsonError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// Json value = Json::Object{{"name", "main"}, {"lines", Json::Array{1, 2}}};
class Json {
public:
    using Array = std::vector<Json>;
    using Object = std::vector<std::pair<std::string, Json>>;  // in the order written

    static constexpr int max_depth = 200;

    Json();  // null
    Json(std::nullptr_t);
    Json(bool value);
    Json(std::int64_t value);
    template <std::integral Integer>
    Json(Integer value) : Json(static_cast<std::int64_t>(value)) {}
    Json(double value);
    Json(const char* text);
    Json(std::string_view text);
    Json(std::string text);
    Json(Array items);
    Json(Object members);

    static Json parse(std::string_view text);

    // On one line, unless `indent` is given. Bytes that are not UTF-8 become U+FFFD.
    [[nodiscard]] std::string dump(int indent = -1) const;

    [[nodiscard]] bool is_null() const;
    [[nodiscard]] std::int64_t integer() const;
    [[nodiscard]] double number() const;  // whole or not
    [[nodiscard]] const std::string& string() const;
    [[nodiscard]] const Array& array() const;
    [[nodiscard]] const Object& object() const;

    // An object's member. If there is none, `find` gives null and `at` throws.
    [[nodiscard]] const Json* find(std::string_view key) const;
    [[nodiscard]] const Json& at(std::string_view key) const;

    bool operator==(const Json& other) const;

private:
    friend struct JsonBridge;
    std::variant<std::nullptr_t, bool, std::int64_t, double, std::string, Array, Object> value_;
};

}  // namespace weft
