#pragma once

#include "core/internal.hpp"

#include <cstdint>
#include <filesystem>

namespace reprise {

/// Keeps other processes that take one out of a folder while it lives. It goes on without the lock after two seconds,
/// or if the folder cannot be locked.
class FolderLock : NonCopyable {
public:
    explicit FolderLock(const std::filesystem::path& folder);
    ~FolderLock();

private:
    [[maybe_unused]] std::intptr_t handle_;
};

/// Shows other processes that a file is in use, until this goes or its process ends in any way. It follows a rename.
class FileClaim : NonCopyable {
public:
    /// Makes the file if need be. If it cannot, nothing is claimed.
    explicit FileClaim(const std::filesystem::path& file);
    ~FileClaim();

    static bool is_claimed(const std::filesystem::path& file);

private:
    [[maybe_unused]] std::intptr_t handle_;
};

} // namespace reprise
