#include <support/catch.hpp>
#include <weft/sendable.hpp>

using namespace weft;

namespace {

template <class T>
std::string verdict_on() {
    constexpr std::array names{"refused", "moved", "copied"};
    return names[static_cast<int>(weakest<T>)];
}

template <class T>
concept Freezable = requires { typename Frozen<T>; };

struct Score {
    std::string name;
    std::vector<int> points;
    [[nodiscard]] auto parts() const { return std::tuple(name, points); }
};

struct Borrower {
    std::string_view name;
    [[nodiscard]] auto parts() const { return std::tuple(name); }
};

struct Unlisted {
    int* hidden;
};

}  // namespace

TEST_CASE("plain values and containers of them are copied") {
    CHECK(verdict_on<const double>() == "copied");
    CHECK(verdict_on<std::vector<std::optional<std::string>>>() == "copied");
    CHECK(verdict_on<std::pair<Score, Frozen<Score>>>() == "copied");
}

TEST_CASE("the common ways to share a mutable value are refused, however deep they lie") {
    CHECK(verdict_on<int*>() == "refused");
    CHECK(verdict_on<const int*>() == "refused");
    CHECK(verdict_on<const int&>() == "refused");
    CHECK(verdict_on<std::reference_wrapper<int>>() == "refused");
    CHECK(verdict_on<std::span<int>>() == "refused");
    CHECK(verdict_on<std::shared_ptr<const int>>() == "refused");
    CHECK(verdict_on<std::function<void()>>() == "refused");
    CHECK(verdict_on<std::vector<int>::iterator>() == "refused");
    CHECK(verdict_on<std::vector<std::tuple<int, int&>>>() == "refused");
    CHECK(verdict_on<Borrower>() == "refused");
    CHECK(verdict_on<Unlisted>() == "refused");
}

TEST_CASE("a map of plain values is copied", "[13.4]") {
    CHECK(verdict_on<std::map<std::string, std::vector<int>>>() == "copied");
}

TEST_CASE("a map is refused if its keys point at the sender's data", "[13.4]") {
    CHECK(verdict_on<std::map<std::string_view, int>>() == "refused");
}

TEST_CASE("a map is refused if its values point at the sender's data", "[13.4]") {
    CHECK(verdict_on<std::map<int, std::shared_ptr<int>>>() == "refused");
}

TEST_CASE("a unique_ptr can only be moved, and so cannot be frozen", "[13.4]") {
    CHECK(verdict_on<std::unique_ptr<std::string>>() == "moved");
    CHECK(verdict_on<std::map<int, std::unique_ptr<int>>>() == "moved");
    CHECK_FALSE(Freezable<std::vector<std::unique_ptr<int>>>);
    CHECK(Freezable<std::vector<int>>);
}

TEST_CASE("a unique_ptr does not smuggle in what would be refused", "[13.4]") {
    CHECK(verdict_on<std::unique_ptr<std::shared_ptr<int>>>() == "refused");
}

TEST_CASE("the copies of a frozen value share it, and cannot change it") {
    const Frozen<std::string> text("hello");
    const std::vector<Frozen<std::string>> copies(2, text);
    CHECK(&*copies[1] == &*text);
    CHECK(std::is_same_v<decltype(*text), const std::string&>);
}
