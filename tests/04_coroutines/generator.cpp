#include <support/catch.hpp>
#include <weft/generator.hpp>

using namespace weft;

namespace {

using Log = std::vector<std::string>;

Generator<int> one_and_two(Log* log) {
    log->emplace_back("before 1");
    co_yield 1;
    log->emplace_back("before 2");
    co_yield 2;
    log->emplace_back("end");
}

Generator<std::unique_ptr<int>> boxes() {
    co_yield std::make_unique<int>(7);
}

Generator<int> one_then_fail() {
    co_yield 1;
    throw std::runtime_error("dry");
}

// The frame holds a copy of `token`, so its use count tells whether the frame still exists.
Generator<int> holds(std::shared_ptr<int> token) {
    co_yield *token;
}

}  // namespace

TEST_CASE("each next runs the body to its next co_yield, and no further", "[04.2][04.3]") {
    Log log;
    Generator<int> numbers = one_and_two(&log);
    CHECK(log.empty());
    const int first = numbers.next().value_or(-1);
    CHECK(log == Log{"before 1"});
    INFO("next gives the value that was yielded; -1 stands for nothing");
    CHECK(first == 1);
    CHECK(numbers.next().value_or(-1) == 2);
}

TEST_CASE("a yielded value need not be copyable", "[04.2][04.3]") {
    CHECK(*boxes().next().value() == 7);
}

TEST_CASE("after its last value a generator gives nothing, however often asked", "[04.3]") {
    Log log;
    Generator<int> numbers = one_and_two(&log);
    numbers.next();
    numbers.next();
    for (int i = 0; i < 3; ++i) CHECK(numbers.next().value_or(-1) == -1);
    CHECK(log == Log{"before 1", "before 2", "end"});
}

TEST_CASE("an exception in the body comes out of next, once", "[04.3]") {
    Generator<int> numbers = one_then_fail();
    numbers.next();
    CHECK_THROWS_WITH(numbers.next(), "dry");
    CHECK_FALSE(numbers.next());
}

TEST_CASE("a generator that was moved from gives nothing, and frees nothing", "[04.3][04.4]") {
    const auto token = std::make_shared<int>(7);
    std::optional<Generator<int>> first(holds(token));
    Generator<int> second = std::move(*first);
    CHECK_FALSE(first->next());
    first.reset();
    CHECK(second.next().value_or(-1) == 7);
}

TEST_CASE("the frame lives as long as its generator: unstarted, paused or ended", "[04.4]") {
    const auto token = std::make_shared<int>(7);
    for (int steps = 0; steps <= 2; ++steps) {
        INFO("after " << steps << " calls of next; the frame holds one count of the token");
        {
            Generator<int> numbers = holds(token);
            for (int i = 0; i < steps; ++i) numbers.next();
            CHECK(token.use_count() == 2);
        }
        CHECK(token.use_count() == 1);
    }
}

TEST_CASE("a generator works in a range for") {
    Log log;
    std::vector<int> numbers;
    for (const int number : one_and_two(&log)) numbers.push_back(number);
    CHECK(numbers == std::vector{1, 2});
}
