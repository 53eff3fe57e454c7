#include <weft/json.hpp>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace weft {

struct JsonBridge {
    using Theirs = nlohmann::ordered_json;

    static Theirs write(const Json& json) {
        return std::visit([](const auto& value) { return write_value(value); }, json.value_);
    }

    template <class Scalar>
    static Theirs write_value(const Scalar& value) {
        return Theirs(value);
    }

    static Theirs write_value(const Json::Array& items) {
        Theirs array = Theirs::array();
        for (const Json& item : items) array.push_back(write(item));
        return array;
    }

    static Theirs write_value(const Json::Object& members) {
        Theirs object = Theirs::object();
        for (const auto& [key, value] : members) object[key] = write(value);
        return object;
    }

    static Json read(const Theirs& json, int depth) {
        if (depth > Json::max_depth) {
            throw JsonError(fmt::format("the JSON nests more than {} deep", Json::max_depth));
        }
        if (json.is_boolean()) return json.get<bool>();
        if (json.is_string()) return json.get<std::string>();
        if (json.is_number_float() || too_large(json)) return json.get<double>();
        if (json.is_number()) return json.get<std::int64_t>();
        if (json.is_array()) {
            Json::Array items;
            for (const Theirs& item : json) items.push_back(read(item, depth + 1));
            return items;
        }
        if (json.is_object()) {
            Json::Object members;
            for (auto member = json.begin(); member != json.end(); ++member) {
                members.emplace_back(member.key(), read(member.value(), depth + 1));
            }
            return members;
        }
        return nullptr;
    }

    static bool too_large(const Theirs& json) {
        return json.is_number_unsigned() && !std::in_range<std::int64_t>(json.get<std::uint64_t>());
    }

    template <class T>
    static const T& as(const Json& json, std::string_view type) {
        if (const T* value = std::get_if<T>(&json.value_)) return *value;
        throw JsonError(
            fmt::format("expected {} in the JSON, and found {:.60}", type, json.dump()));
    }
};

Json::Json() = default;
Json::Json(std::nullptr_t) {}
Json::Json(bool value) : value_(value) {}
Json::Json(std::int64_t value) : value_(value) {}
Json::Json(double value) : value_(value) {}
Json::Json(const char* text) : value_(std::string(text)) {}
Json::Json(std::string_view text) : value_(std::string(text)) {}
Json::Json(std::string text) : value_(std::move(text)) {}
Json::Json(Array items) : value_(std::move(items)) {}
Json::Json(Object members) : value_(std::move(members)) {}

Json Json::parse(std::string_view text) {
    using Theirs = JsonBridge::Theirs;
    try {
        return JsonBridge::read(Theirs::parse(text), 0);
    } catch (const Theirs::exception& error) {
        const std::string_view message = error.what();
        throw JsonError(fmt::format("not JSON: {}", message.substr(message.find(' ') + 1)));
    }
}

std::string Json::dump(int indent) const {
    return JsonBridge::write(*this).dump(indent, ' ', false,
                                         JsonBridge::Theirs::error_handler_t::replace);
}

bool Json::is_null() const {
    return std::holds_alternative<std::nullptr_t>(value_);
}

std::int64_t Json::integer() const {
    return JsonBridge::as<std::int64_t>(*this, "a whole number");
}

double Json::number() const {
    if (const auto* whole = std::get_if<std::int64_t>(&value_)) return static_cast<double>(*whole);
    return JsonBridge::as<double>(*this, "a number");
}

const std::string& Json::string() const {
    return JsonBridge::as<std::string>(*this, "a string");
}

const Json::Array& Json::array() const {
    return JsonBridge::as<Array>(*this, "an array");
}

const Json::Object& Json::object() const {
    return JsonBridge::as<Object>(*this, "an object");
}

const Json* Json::find(std::string_view key) const {
    for (const auto& [name, value] : object()) {
        if (name == key) return &value;
    }
    return nullptr;
}

const Json& Json::at(std::string_view key) const {
    if (const Json* value = find(key)) return *value;
    throw JsonError(fmt::format("the JSON object has no \"{}\"", key));
}

bool Json::operator==(const Json& other) const {
    return value_ == other.value_;
}

}  // namespace weft
