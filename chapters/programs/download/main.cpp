// weft download: saves URLs as files, on any stage.
#include <fmt/format.h>

#include <algorithm>
#include <csignal>

#include <weft/demo_server.hpp>
#include <weft/download/attendant.hpp>
#include <weft/download/on_stage.hpp>
#include <weft/flags.hpp>
#include <weft/folders.hpp>
#include <weft/stages.hpp>
#include <weft/timeline.hpp>
#include <weft/workers.hpp>

namespace weft::download {
namespace {

struct Options {
    std::vector<std::string> urls;
    std::vector<std::string> input;  // at most one; a vector tells an empty name from none
    std::string out;
    std::string stage = default_stage;
    int threads = std::min(core_count(), Workers::most_threads);
    double timeout = Seconds(Settings{}.silence).count();
    Settings settings;
};

// What is downloaded when no URL is given: files from a slow server, into a temporary folder.
class Demo {
public:
    static constexpr std::size_t files = 8;
    static constexpr std::chrono::milliseconds delay{250};

    explicit Demo(Options& options) {
        for (const Url& url : server_.urls(files)) options.urls.push_back(url.text());
        if (options.out.empty()) options.out = folder_.emplace().path();
        fmt::print("{} files from a local server that takes {} ms to answer, on {}{}:\n", files,
                   delay.count(), options.stage, folder_ ? " (--out DIR keeps them)" : "");
    }

    void remove_folder() { folder_.reset(); }

    void explain() const {
        const auto most = server_.most_waiting();
        fmt::print("{} waited at a time. Compare with: weft download --stage {}\n",
                   most == 1 ? "One request" : fmt::format("Up to {} requests", most),
                   most == 1 ? "reactor" : "blocking");
    }

private:
    DemoServer server_{{.delay = delay, .size = std::size_t{64} << 10}};
    std::optional<TemporaryFolder> folder_;
};

// Whatever cannot be opened here was named on the command line.
std::unique_ptr<Batch> open_batch(Options options, Display& display) try {
    if (options.input.size() > 1 || (options.input.size() == 1 && options.input[0].empty())) {
        throw UsageError("--input takes the name of one file");
    }
    Settings& settings = options.settings;
    if (!options.out.empty()) settings.folder = options.out;
    settings.silence = std::chrono::round<Duration>(Seconds(options.timeout));
    if (options.input.empty()) {
        settings.jobs = std::min(settings.jobs, static_cast<int>(options.urls.size()));
    }
    UrlList list(std::move(options.urls), options.input.empty() ? "" : options.input[0]);
    return std::make_unique<Batch>(std::move(settings), std::move(list),
                                   [&display](const Result& result) { display.show(result); });
} catch (const std::runtime_error& error) {
    throw UsageError(error.what());
}

int download(Options& options) {
    // Either would end the process, and leave the part files behind.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    posix::raise_file_limit();
    const HeldSignals signals;

    std::optional<Demo> demo;
    if (options.urls.empty() && options.input.empty()) demo.emplace(options);
    Display display;
    const auto batch = open_batch(options, display);
    const Attendant attendant(signals, *batch, display, [&demo] {
        if (demo) demo->remove_folder();
    });
    const auto blocking =
        options.stage == "event-loop" ? Blocking::on_the_loop : Blocking::on_a_pool;
    download_on_stage(options.stage, *batch, options.threads, blocking);

    const Progress progress = batch->progress();
    display.finish(progress);
    if (demo) demo->explain();
    return progress.failed == 0 ? 0 : 1;
}

}  // namespace
}  // namespace weft::download

int main(int argc, char** argv) {
    weft::download::Options options;
    weft::Flags flags("weft download",
                      "Saves URLs as files. With no URL, downloads from a built-in slow server.");
    flags.add("URL", options.urls, "http or https URLs");
    flags.add("--input", options.input, "A file with one URL a line, or - for standard input");
    flags.add("--out", options.out, "The folder to save in; by default, this one");
    flags.add("--jobs", options.settings.jobs, 1, 10'000, "How many downloads run at a time");
    flags.add("--stage", options.stage, weft::all_stages(), "The stage to run on");
    flags.add("--threads", options.threads, 1, weft::Workers::most_threads,
              "Workers, on the multi-core stages");
    flags.add("--timeout", options.timeout, 0.001, 1e6, "Seconds that a server may stay silent");
    flags.add("--cacert", options.settings.certificates,
              "A PEM file of certificates to trust, in place of the system's");
    flags.add("--force", options.settings.overwrite, "Replace files that are already there");
    weft::Timeline timeline;
    return timeline.run(flags, argc, argv, [&] { return weft::download::download(options); });
}
