// The output folder. A download takes its name only when it is whole. Until then it has none, so
// that even a crash leaves nothing behind; or, on a file system that cannot do that, such as NFS or
// FAT, it is a hidden part file. Every call here may wait for the disk.
#pragma once

#include <atomic>
#include <cstddef>
#include <functional>
#include <map>
#include <mutex>
#include <set>
#include <shared_mutex>
#include <string>
#include <string_view>
#include <unordered_set>

#include <weft/posix.hpp>

namespace weft::download {

// Any thread may use it.
class Folder {
public:
    // Makes the folder if it is missing. With `overwrite`, a file from before this run may be
    // replaced; one of this run never is.
    Folder(const std::string& path, bool overwrite, bool try_nameless = true);

    // Removes every part file and lets no file be added, for a process that is about to be ended.
    void abandon();

private:
    friend class NewFile;
    // A system call that makes an entry of that name in the folder.
    using MakeEntry = std::function<int(const char* name)>;

    std::string reserve(const std::string& wanted);
    [[nodiscard]] bool is_free(const std::string& name) const;
    [[nodiscard]] bool holds(const std::string& name) const;
    bool add(const std::string& name, const MakeEntry& make);
    std::string add_part(const MakeEntry& make);
    bool rename(const std::string& part, const std::string& name);
    void release(const std::string& name, const std::string& part);

    posix::Fd folder_;
    const bool overwrite_;
    const bool nameless_;

    std::shared_mutex adding_;  // shared while an entry is made, so that abandon() misses none
    bool abandoned_ = false;
    std::atomic<std::size_t> parts_made_ = 0;

    std::mutex mutex_;
    std::set<std::string> parts_;
    std::set<std::string> reserved_;                  // the names of the downloads under way
    std::unordered_set<std::size_t> given_;           // when overwriting, a hash of each name given
    std::map<std::string, std::size_t> next_number_;  // only for names that collide often
};

// Unless it is published, it leaves nothing behind.
class NewFile {
public:
    // Reserves `wanted`, or the first numbered form of it that is free.
    NewFile(Folder& folder, std::string wanted);
    NewFile(const NewFile&) = delete;
    NewFile& operator=(const NewFile&) = delete;
    ~NewFile();

    [[nodiscard]] const std::string& name() const { return name_; }
    void append(std::string_view bytes);

    // The name changes if another program has taken it meanwhile.
    void publish();

private:
    void create();
    [[nodiscard]] int link_as(const char* name) const;
    bool take_name();

    Folder& folder_;
    std::string wanted_;
    std::string name_;
    std::string part_;  // empty while there is no part file
    posix::Fd file_;
};

}  // namespace weft::download
