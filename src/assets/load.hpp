#pragma once

#include "assets/mounts.hpp"
#include "assets/optional_formats.hpp"

#include <reprise/assets/source.hpp>
#include <reprise/core/json.hpp>

namespace reprise::detail {

/// A file that a loader read or looked for, as it then was.
struct Dependency {
    std::string path{};
    std::optional<FileStamp> stamp{};
    /// Nothing if the file was not read.
    std::optional<std::uint64_t> hash{};
};

/// Content that a loader made beside its own.
struct DerivedContent {
    std::string path{};
    AssetLoader loader = nullptr;
    std::unique_ptr<AnyContent> content{};
};

/// One run of a loader, with all that came of it. It does not touch the cache, so any thread can run it.
struct AssetLoad {
    Mounts mounts{};
    std::string path{};
    AssetLoader loader = nullptr;
    /// Null on any thread but the main one.
    const AssetNames* names = nullptr;

    /// Null if the load failed, and then `error` says why.
    std::unique_ptr<AnyContent> content{};
    std::string error{};
    std::vector<Dependency> dependencies{};
    std::vector<std::string> mentioned{};
    std::vector<DerivedContent> derived{};
    std::vector<std::string> warnings{};
    /// Those whose readers it has asked for.
    mutable FormatSet formats = 0;

    void run();
    /// Reads the file.
    AssetSource source() { return {*this, path}; }
    static const AssetLoad& behind(const AssetSource& source) { return *source.load_; }
};

std::uint64_t hash_of_bytes(std::string_view bytes);

/// Whether a file is the short note that Git leaves in place of a large one that was not downloaded.
bool is_lfs_pointer(std::string_view bytes);
inline constexpr std::size_t max_lfs_pointer_size = 1024;
/// What to say of such a file.
std::string lfs_pointer_advice(std::string_view path);

} // namespace reprise::detail
