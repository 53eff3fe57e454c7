import unittest

from weftbook.errors import BookError
from weftbook.listing import cut

SOURCE = """\
#include <vector>
namespace weft {
class Loop;

// Runs things { in turns.
template <class T = std::vector<int>>
class Loop : public Base<T> {
public:
    explicit Loop(Options options = {}) : a_{1}, b_{"}"} {
        start();
    }
    [[nodiscard]] bool idle() const { return a_ == 1'000; }  // cheap
    auto operator co_await() && { return Awaiter{}; }
    void turn();

private:
    struct Inner {
        bool idle() { return '}' == c; }
    };
    std::function<void(int)> hook_;
};

void Loop::turn() {
    // exercise 05.1 begin
    first();
    second();
    // exercise end
    third();
}

void post(int) {}
void post(long) {}
enum class State : char { on, off };
constexpr auto size = long{1} << 10;
template <class T> requires requires(T t) { t.go(); }
void go(T) {}
}  // namespace weft
TEST_CASE("it turns") {
    CHECK(true);
}
"""


def listing(*names, **options):
    return cut(SOURCE, list(names), options)


class Listings(unittest.TestCase):
    def test_a_definition_wins_over_its_declaration_and_loses_its_markers(self):
        self.assertEqual(
            listing("turn"), "void Loop::turn() {\n    first();\n    second();\n    third();\n}"
        )

    def test_a_class_comes_whole_with_its_comment(self):
        text = listing("Loop")
        self.assertTrue(text.startswith("// Runs things { in turns.\ntemplate"))
        self.assertTrue(text.endswith("hook_;\n};"))

    def test_each_kind_of_name_is_found(self):
        for name, text in {
            "Loop::Loop": 'explicit Loop(Options options = {}) : a_{1}, b_{"}"} {\n    start();\n}',
            "Loop::idle": "[[nodiscard]] bool idle() const { return a_ == 1'000; }  // cheap",
            "Inner::idle": "bool idle() { return '}' == c; }",
            "operator co_await": "auto operator co_await() && { return Awaiter{}; }",
            "hook_": "std::function<void(int)> hook_;",
            "State": "enum class State : char { on, off };",
            "post": "void post(int) {}\n\nvoid post(long) {}",
            "size": "constexpr auto size = long{1} << 10;",
            "go": "template <class T> requires requires(T t) { t.go(); }\nvoid go(T) {}",
            "post#2": "void post(long) {}",
            "it turns": 'TEST_CASE("it turns") {\n    CHECK(true);\n}',
        }.items():
            with self.subTest(name):
                self.assertEqual(listing(name), text)

    def test_options_shorten_a_listing(self):
        self.assertEqual(listing("turn", **{"from": "sec", "to": "third"}), "second();\nthird();")
        self.assertEqual(listing("turn", bodies="no"), "void Loop::turn() { /* ... */ }")
        self.assertTrue(listing("Loop", comments="no").startswith("template"))

    def test_a_wrong_name_says_what_would_be_right(self):
        for name, message in {
            "trun": "try turn",
            "idle": "weft::Loop::Inner::idle, weft::Loop::idle",
            "post#3": "post has 2",
        }.items():
            with self.subTest(name), self.assertRaisesRegex(BookError, message):
                listing(name)
