#pragma once

#include <reprise/assets/assets.hpp>

namespace reprise::detail {

/// What the engine's own modules may do with assets, beyond their public face.
struct AssetsInside {
    const Assets& assets;

    /// The files that `Assets::open` was given, in order, as absolute paths.
    const std::vector<std::string>& opened() const;
    /// Makes the handle that `open` gives for this file good, without loading it. Throws an `Error` if it is missing.
    void reopen(const std::string& file) const { assets.mount(file); }
    /// Throws an `Error` if the folder lacks a file that the program's generated header names.
    void expect_named_files() const;
    /// Lets JSON spell handles as paths.
    const AssetNames& names() const;
    /// Every file read so far, sorted by path.
    std::vector<FileHash> hashes() const;
    /// The hash of a file's bytes as they are now, or 0 if it cannot be read.
    std::uint64_t hash_of(std::string_view path) const;
    /// Reports something doubtful in a file that was loaded earlier.
    void warn(const std::string& message) const;
};

inline AssetsInside inside(const Assets& assets) { return {assets}; }

} // namespace reprise::detail
