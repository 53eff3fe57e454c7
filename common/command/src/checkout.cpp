#include <weft/checkout.hpp>

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <system_error>

namespace weft {
namespace {

namespace fs = std::filesystem;

std::vector<char*> argv_of(const Arguments& command) {
    std::vector<char*> argv(command.size() + 1);
    for (std::size_t i = 0; i < command.size(); ++i) argv[i] = const_cast<char*>(command[i].data());
    return argv;
}

}  // namespace

bool Checkout::is_set() {
    return std::getenv("WEFT_SOURCE_DIR") != nullptr;
}

Checkout Checkout::current() {
    const char* root = std::getenv("WEFT_SOURCE_DIR");
    if (root == nullptr) {
        throw std::runtime_error(
            "this needs a workspace: start one with `weft new DIR`, and go there");
    }
    return Checkout(fs::canonical(root));
}

fs::path Checkout::build_folder(const std::string& preset) const {
    return root_ / "build" / preset;
}

void Checkout::build(const std::string& preset, const Arguments& targets) const {
    Arguments command{root_ / "common/command/build", preset};
    command.insert(command.end(), targets.begin(), targets.end());
    if (run_attached(command) != 0) throw std::runtime_error("the build failed; see above");
}

fs::path install_prefix() {
    return fs::read_symlink("/proc/self/exe").parent_path().parent_path();
}

std::string ready_program(const std::string& name, const std::string& preset) {
    if (!Checkout::is_set()) return install_prefix() / "libexec/weft" / name;
    const Checkout checkout = Checkout::current();
    checkout.build(preset, {name});
    setenv("WEFT_BUILD_DIR", checkout.build_folder(preset).c_str(), 1);
    return checkout.build_folder(preset) / "bin" / name;
}

int run_attached(const Arguments& command) {
    std::fflush(stdout);
    const auto argv = argv_of(command);
    pid_t child = 0;
    const int error = posix_spawnp(&child, argv[0], nullptr, nullptr, argv.data(), environ);
    if (error != 0) throw std::system_error(error, std::generic_category(), command[0]);
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) continue;
    return WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status);
}

void become(const Arguments& command) {
    std::fflush(stdout);
    const auto argv = argv_of(command);
    execvp(argv[0], argv.data());
    throw std::system_error(errno, std::generic_category(), command[0]);
}

}  // namespace weft
