#include <weft/checkout.hpp>

#include <cstdlib>

#include <weft/process.hpp>

namespace weft {

namespace fs = std::filesystem;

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
    return checkout.build_folder(preset) / "bin" / name;
}

}  // namespace weft
