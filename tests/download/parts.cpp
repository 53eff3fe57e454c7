// The pieces that need no server: the URL list, names, the folder and the display.
#include <fmt/format.h>

#include <random>

#include <weft/download/display.hpp>
#include <weft/download/text.hpp>

#include "harness.hpp"

using namespace weft;
using namespace weft::download;
using namespace weft::test;

namespace {

// Each entry as its URL, or as "LINE: ERROR".
Words entries_of(std::string_view content) {
    static const ScratchFolder folder;
    write_file(folder / "list", content);
    UrlList list({}, folder / "list");
    Words entries;
    while (const auto entry = list.next()) {
        const auto line = entry->place.substr(entry->place.rfind(':') + 1);
        entries.push_back(entry->url ? entry->url->text() : line + ": " + entry->error);
    }
    return entries;
}

std::string name_for(const std::string& path) {
    return file_name(Url::parse("http://a/" + path));
}

template <class T>
const T& pick(std::mt19937& random, const std::vector<T>& choices) {
    return choices[random() % choices.size()];
}

}  // namespace

TEST_CASE("a list means the same however it was typed and saved") {
    const Words blanks{"", "", " ", "\t", "  \t ", "\u00A0", "\u3000", "\u200B"};
    const std::vector<std::pair<std::string, std::string>> paths{
        {"a.txt", "a.txt"}, {"a b", "a%20b"}, {"한", "%ED%95%9C"}, {"q?x=1&y", "q?x=1&y"}};
    for (unsigned seed = 1; seed <= 300; ++seed) {
        std::mt19937 random(seed);
        const std::string ending = pick(random, Words{"\n", "\r\n", "\r"});
        std::string content = pick(random, Words{"", "\uFEFF"});
        Words expected;
        const auto lines = random() % 20;
        for (unsigned line = 1; line <= lines; ++line) {
            content += pick(random, blanks);
            const auto kind = random() % 6;
            if (kind == 1) content += "# http://not/this";
            if (kind == 2) {
                content += "not a URL";
                expected.push_back(
                    fmt::format("{}: a URL must start with http:// or https://", line));
            }
            if (kind > 2) {
                const auto& [typed, meant] = pick(random, paths);
                content += pick(random, Words{"http://host/", "HTTP://Host:80/"}) + typed;
                content += pick(random, Words{"", "#part", " # a note"});
                expected.push_back("http://host/" + meant);
            }
            content += pick(random, blanks);
            if (line < lines || random() % 2 == 0) content += ending;
        }
        CAPTURE(seed, content);
        REQUIRE(entries_of(content) == expected);
    }
}

TEST_CASE("any line gives an error, or a URL that is safe to send and to name a file after") {
    const Words pieces{"/",    "/",  "..", ".", "%2F", "%2e", "%00",      "%1b",
                       "%",    "?",  "#",  "@", ":",   "[",   "]",        "\x1b",
                       "\xff", "한", " ",  "a", "\\",  "-",   "%E2%80%AE"};
    std::mt19937 random(1);
    std::string content;
    for (int line = 0; line < 5000; ++line) {
        content += line % 2 == 0 ? "http://a/" : "http://";
        for (auto count = random() % 8; count > 0; --count) content += pick(random, pieces);
        content += '\n';
    }
    const auto entries = entries_of(content);
    REQUIRE(entries.size() == 5000);
    int urls = 0;
    for (const std::string& entry : entries) {
        if (!entry.starts_with("http")) continue;
        ++urls;
        CAPTURE(entry);
        REQUIRE(std::ranges::all_of(entry, [](char c) { return c > ' ' && c < 0x7F; }));
        REQUIRE(Url::parse(entry).text() == entry);
        const auto name = file_name(Url::parse(entry));
        REQUIRE(name.find_first_of(std::string_view("/\0\x1b", 3)) == std::string::npos);
        REQUIRE(name.at(0) != '.');
    }
    CHECK(urls > 1000);
}

TEST_CASE("a list that cannot be read as it was meant says why") {
    CHECK_THAT(entries_of(std::string("\xff\xfeh\0t\0", 6)).at(0), has_text("1: this is UTF-16"));
    CHECK_THAT(entries_of("\nhttp://a/caf\xe9").at(0), has_text("2: the text is not UTF-8"));
    CHECK(entries_of("http://a/" + std::string(100'000, ' ') + "b\nhttp://c") ==
          Words{"1: the line is longer than 64 KiB", "http://c/"});
    CHECK_THAT(UrlList({}, "/").next().value().error, has_text("Is a directory"));
}

TEST_CASE("a file's name comes from its URL, and is made safe") {
    CHECK(name_for("x/한 글.txt?a=b/c") == "한 글.txt");
    CHECK(name_for("x/") == "index.html");
    CHECK(name_for("..%2F..%5Cetc") == "_._.._etc");
    CHECK(name_for(".bashrc") == "_bashrc");
    CHECK(name_for("-rf") == "_rf");
    CHECK(name_for("a%1B%00%C2%9B%FF%E2%80%AEb") == "a_____b");

    std::string korean;
    for (int i = 0; i < 200; ++i) korean += "한";
    CHECK(name_for(korean + ".tar.gz") == korean.substr(0, 231) + ".tar.gz");

    CHECK(numbered("a.b.txt", 1) == "a.b-1.txt");
    CHECK(numbered("a.tar.gz", 2) == "a-2.tar.gz");
    CHECK(numbered("README", 10) == "README-10");
}

TEST_CASE("a file has its name only once it is whole, and takes nobody else's") {
    const ScratchFolder scratch;
    Folder folder(scratch.path(), false, /*try_nameless=*/GENERATE(true, false));
    NewFile file(folder, "a.txt");
    file.append("ours");
    CHECK_FALSE(files_in(scratch.path()).contains("a.txt"));
    write_file(scratch / "a.txt", "theirs");
    file.publish();
    CHECK(files_in(scratch.path()) == Files{{"a.txt", "theirs"}, {"a-1.txt", "ours"}});
}

TEST_CASE("a file is replaced only by one that is whole") {
    const ScratchFolder scratch;
    const bool try_nameless = GENERATE(true, false);
    write_file(scratch / "a", "old");
    {
        Folder folder(scratch.path(), true, try_nameless);
        NewFile(folder, "a").append("cut short");
    }
    CHECK(files_in(scratch.path()) == Files{{"a", "old"}});
    Folder folder(scratch.path(), true, try_nameless);
    NewFile file(folder, "a");
    file.append("new");
    file.publish();
    CHECK(files_in(scratch.path()) == Files{{"a", "new"}});
}

TEST_CASE("a symbolic link in the folder is never written through") {
    const ScratchFolder scratch;
    const bool overwrite = GENERATE(false, true);
    Folder folder(scratch / "out", overwrite, /*try_nameless=*/GENERATE(true, false));
    std::filesystem::create_symlink("../outside", scratch / "out/a");
    NewFile(folder, "a").publish();
    CHECK(files_in(scratch.path()) == Files{{overwrite ? "out/a" : "out/a-1", ""}});
}

TEST_CASE("an abandoned folder keeps no part file, and takes no new one") {
    const ScratchFolder scratch;
    Folder folder(scratch.path(), false, /*try_nameless=*/GENERATE(true, false));
    NewFile early(folder, "a");
    NewFile late(folder, "b");
    early.append("x");
    folder.abandon();
    CHECK_THROWS(early.publish());
    CHECK_THROWS(late.publish());
    CHECK(files_in(scratch.path()).empty());
}

TEST_CASE("progress shows a bar for each download that fits, then the totals") {
    const Progress progress{1, 2, 3 << 20, {{"a.iso", 512, 2048}, {"b", 7, 0}, {"c", 0, 0}}};
    CHECK(progress_lines(progress, Seconds{1.5}, 3) ==
          Words{"a.iso                        [######..................] 512 B of 2.0 KiB",
                "b                                                       7 B",
                "1 file, 3.0 MiB in 1.50 s; 2 failed; 3 unfinished"});
    CHECK(size_text((1 << 20) - 1) == "1.0 MiB");
    CHECK(size_text(~std::uint64_t{0}) == "16.0 EiB");
}
