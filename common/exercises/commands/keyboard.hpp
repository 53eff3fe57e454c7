// Single key presses from standard input.
#pragma once

#include <chrono>
#include <optional>

namespace weft::exercises {

// While it lives, a terminal hands over each key at once and does not echo it. The terminal is put
// back when it goes, and also when a signal ends or suspends the program.
class Keyboard {
public:
    Keyboard();
    Keyboard(const Keyboard&) = delete;
    Keyboard& operator=(const Keyboard&) = delete;
    ~Keyboard();

    // Waits up to `limit` for a key. Once the input has ended, it only waits.
    std::optional<char> read(std::chrono::milliseconds limit);

private:
    bool ended_ = false;
};

}  // namespace weft::exercises
