#include "keyboard.hpp"

#include <poll.h>
#include <termios.h>
#include <unistd.h>

#include <csignal>

namespace weft::exercises {
namespace {

termios line_mode;

void enter_key_mode(int /*signal*/) {
    termios key_mode = line_mode;
    key_mode.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO);
    tcsetattr(STDIN_FILENO, TCSANOW, &key_mode);
}

void leave_key_mode() {
    tcsetattr(STDIN_FILENO, TCSANOW, &line_mode);
}

void leave_on_signal(int number) {
    leave_key_mode();
    if (number != SIGTSTP) std::signal(number, SIG_DFL);
    std::raise(number == SIGTSTP ? SIGSTOP : number);
}

}  // namespace

Keyboard::Keyboard() {
    if (tcgetattr(STDIN_FILENO, &line_mode) != 0) return;
    for (const int number : {SIGINT, SIGTERM, SIGQUIT, SIGTSTP})
        std::signal(number, leave_on_signal);
    std::signal(SIGCONT, enter_key_mode);
    enter_key_mode(0);
}

Keyboard::~Keyboard() {
    std::signal(SIGCONT, SIG_DFL);
    if (isatty(STDIN_FILENO) != 0) leave_key_mode();
}

std::optional<char> Keyboard::read(std::chrono::milliseconds limit) {
    pollfd input{ended_ ? -1 : STDIN_FILENO, POLLIN, 0};
    if (poll(&input, 1, static_cast<int>(limit.count())) <= 0) return std::nullopt;
    char key = 0;
    ended_ = ::read(STDIN_FILENO, &key, 1) <= 0;
    return ended_ ? std::nullopt : std::optional(key);
}

}  // namespace weft::exercises
