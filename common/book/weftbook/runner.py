"""Runs the commands and samples that the book shows, each once."""

import os
import shlex
import shutil
import signal
import subprocess
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from .errors import BookError, Missing

TIME_LIMIT = 900  # seconds: a first command may have to build, on a busy machine
INTERPRETERS = {".js": "node", ".mjs": "node", ".py": "python3", ".rb": "ruby"}
CRATES = Path("/usr/share/cargo/registry")
CRATE_FEATURES = {"tokio": '["full"]', "futures": "[]"}
TIMELINE = "timeline.html"


@dataclass(frozen=True)
class Result:
    status: int
    out: str
    err: str
    timeline: str  # the page that it wrote as TIMELINE, if any

    def expect(self, status: int, command: str) -> "Result":
        if self.status != status:
            said = "\n".join((self.err or self.out).splitlines()[-20:])
            raise BookError(f"{command} ended with status {self.status}, not {status}\n{said}")
        return self


def require(program: str) -> str:
    if not shutil.which(program):
        raise Missing(program)
    return program


def execute(arguments: list[str], folder: Path) -> Result:
    with subprocess.Popen(
        arguments,
        cwd=folder,
        env={
            **os.environ,
            "NO_COLOR": "1",
            "COLUMNS": "100",
            "RUST_BACKTRACE": "0",
            "WEFT_WATCHDOG": "quiet",
        },
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        errors="replace",
        start_new_session=True,
    ) as child:
        try:
            out, err = child.communicate(timeout=TIME_LIMIT)
        except subprocess.TimeoutExpired as error:
            raise BookError(f"{shlex.join(arguments)} did not end in {TIME_LIMIT} s") from error
        finally:
            if child.poll() is None:
                os.killpg(child.pid, signal.SIGKILL)
    page = folder / TIMELINE
    return Result(child.returncode, out, err, page.read_text("utf-8") if page.exists() else "")


@dataclass
class Runner:
    root: Path
    binaries: Path | None = None  # run these directly, in place of ./weft
    results: dict[tuple[str, ...], Result] = field(default_factory=dict)

    def once(self, arguments: list[str]) -> Result:
        """Runs in a scratch folder that mirrors the project, so that it leaves no files behind."""
        key = tuple(arguments)
        if key not in self.results:
            with tempfile.TemporaryDirectory(prefix="weft-book-") as scratch:
                for name in ("book", "chapters", "common", "exercises", "solutions", "tests"):
                    Path(scratch, name).symlink_to(self.root / name)
                self.results[key] = execute(arguments, Path(scratch))
        return self.results[key]

    def weft(self, words: list[str]) -> Result:
        if words[:1] != ["./weft"]:
            raise BookError("the command must start with ./weft")
        if self.binaries is None:
            return self.once([str(self.root / "weft"), *words[1:]])
        if words[1:2] == ["run"] and words[2:] and words[2][0].isdigit():
            program, rest = f"demo_{words[2][:2]:0>2}", words[3:]
        elif words[1:] and (self.root / "chapters/programs" / words[1]).is_dir():
            program, rest = f"weft-{words[1]}", words[2:]
        else:
            program, rest = "weft", words[1:]
        if not (self.binaries / program).exists():
            raise Missing(f"{self.binaries / program}, which is not built")
        return self.once([str(self.binaries / program), *rest])

    def build_for(self, words: list[str]) -> None:
        """Gets the build's progress lines out of the way of a command's own standard error."""
        if self.binaries is None:
            self.weft([*words[: 3 if words[1:2] == ["run"] else 2], "--help"])

    def sample(self, file: Path, arguments: list[str]) -> tuple[str, Result]:
        """Returns the command as a reader would type it, and its result."""
        if file.suffix == ".rs":
            return "cargo run", self.once([str(self.compile_rust(file)), *arguments])
        if file.suffix not in INTERPRETERS:
            raise BookError(f"a sample ends in .rs, {', '.join(INTERPRETERS)}")
        words = [require(INTERPRETERS[file.suffix]), str(file.relative_to(self.root)), *arguments]
        return shlex.join(words), self.once(words)

    def compile_rust(self, file: Path) -> Path:
        """Builds with the crates of Debian's librust-*-dev packages, so it needs no network."""
        source = file.read_text("utf-8")
        name = f"sample_{file.stem}"
        package = self.root / "build/samples" / name
        target = Path(os.environ.get("CARGO_TARGET_DIR", package.parent / "target")).resolve()
        manifest = (
            f'[package]\nname = "{name}"\nversion = "0.0.0"\nedition = "2021"\n[workspace]\n'
            "[profile.dev]\ndebug = false\n[dependencies]\n"
        )
        for crate, features in CRATE_FEATURES.items():
            if f"{crate}::" in source:
                if not any(CRATES.glob(f"{crate}-[0-9]*")):
                    raise Missing(f"librust-{crate}-dev")
                manifest += f'{crate} = {{ version = "*", features = {features} }}\n'
        config = (
            '[source.crates-io]\nreplace-with = "debian"\n'
            f'[source.debian]\ndirectory = "{CRATES}"\n'
        )
        files = {"Cargo.toml": manifest, ".cargo/config.toml": config, "src/main.rs": source}
        for path, text in files.items():
            (package / path).parent.mkdir(parents=True, exist_ok=True)
            (package / path).write_text(text, "utf-8")
        (package / "Cargo.lock").unlink(missing_ok=True)
        build = [require("cargo"), "build", "--quiet", "--offline", "--target-dir", str(target)]
        execute(build, package).expect(0, f"building {file.name}")
        return target / "debug" / name
