#include "harness.hpp"

#include <weft/emit.hpp>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>

#include <cstdio>
#include <memory>

namespace weft::scenario {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view registry = "/usr/share/cargo/registry";

constexpr std::string_view manifest = R"([package]
name = "scenarios"
version = "0.0.0"
edition = "2021"

[workspace]

[dependencies]
futures = { version = "0.3", default-features = false, features = ["std"] }
tokio = { version = "1", features = ["macros", "rt", "time"] }

[profile.dev]
debug = false
incremental = false
)";

// In each program's module, these stand in for `println!` and `Duration::from_millis`.
constexpr std::string_view stopwatch = R"(#![allow(warnings)]
#![recursion_limit = "2048"]
use std::{cell::Cell, time::{Duration, Instant}};

thread_local! {
    static START: Instant = Instant::now();
    static SLOWDOWN: Cell<u64> = Cell::new(1);
}

fn log(text: String) {
    println!("{} {}", START.with(|start| start.elapsed().as_micros()), text);
}

macro_rules! println {
    ($($argument:tt)*) => { crate::log(format!($($argument)*)) };
}

pub struct Slowed;

impl Slowed {
    fn from_millis(ms: u64) -> Duration {
        Duration::from_millis(ms * SLOWDOWN.with(Cell::get))
    }
}

fn main() {
    let number = |at| std::env::args().nth(at).unwrap().parse::<u64>().unwrap();
    SLOWDOWN.with(|slowdown| slowdown.set(number(2)));
    START.with(|_| ());
    println!("{}", if PROGRAMS[number(1) as usize]() { "ok" } else { "error" });
}
)";

std::string main_rs(std::span<const Program> programs) {
    std::string text(stopwatch);
    std::string table;
    for (std::size_t index = 0; index < programs.size(); ++index) {
        std::string source = emit(programs[index], "rust");
        constexpr std::string_view import = "\nuse std::time::Duration;";
        if (const std::size_t at = source.find(import); at != std::string::npos) {
            source.replace(at, import.size(), "\nuse crate::Slowed as Duration;");
        }
        text += fmt::format("mod p{} {{\n{}pub const RUN: fn() -> bool = || main().is_ok();\n}}\n",
                            index, source);
        table += fmt::format("p{}::RUN, ", index);
    }
    return text + fmt::format("const PROGRAMS: &[fn() -> bool] = &[{}];\n", table);
}

// Such as "1.24.2"; empty if the crate is not there.
std::string version_of(std::string_view crate) {
    const std::string prefix = std::string(crate) + "-";
    std::error_code missing;
    for (const auto& entry : fs::directory_iterator(registry, missing)) {
        const std::string name = entry.path().filename();
        if (name.starts_with(prefix) && name.find_first_of("0123456789") == prefix.size()) {
            return name.substr(prefix.size());
        }
    }
    return {};
}

}  // namespace

std::string tokio_version() {
    const std::string version = version_of("tokio");
    if (!find_program("cargo") || version.empty() || version_of("futures").empty()) return {};
    return "Tokio " + version;
}

void build_tokio_harness(std::span<const Program> programs, const fs::path& cache,
                         const fs::path& binary) {
    const fs::path folder = fs::absolute(cache) / "tokio";
    fs::create_directories(folder / "src");
    fs::create_directories(folder / ".cargo");

    // Two commands may run at once, and they share the folder.
    const std::unique_ptr<FILE, int (*)(FILE*)> lock(std::fopen((folder / "lock").c_str(), "we"),
                                                     std::fclose);
    if (!lock || flock(fileno(lock.get()), LOCK_EX) != 0) {
        throw std::system_error(errno, std::generic_category(), "cannot lock " + folder.string());
    }
    write_text(folder / "Cargo.toml", manifest);
    write_text(folder / ".cargo/config.toml",
               fmt::format("[source.crates-io]\nreplace-with = \"debian\"\n\n"
                           "[source.debian]\ndirectory = \"{}\"\n",
                           registry));
    write_text(folder / "src/main.rs", main_rs(programs));
    fs::remove(folder / "Cargo.lock");  // the system's crates may have been upgraded
    const Finished built = run_process(
        {.arguments = {"cargo", "build", "--offline", "--quiet", "--target-dir", "target"},
         .folder = folder},
        std::chrono::minutes{20});
    if (built.status != 0) throw std::runtime_error("cargo failed: " + built.err.substr(0, 2000));
    fs::copy_file(folder / "target/debug/scenarios", binary);
}

}  // namespace weft::scenario
