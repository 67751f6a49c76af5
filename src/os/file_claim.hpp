#pragma once

#include <filesystem>

namespace reprise {

/// Shows other processes that a file is in use, until this goes or its process ends in any way. It follows a rename.
class FileClaim {
public:
    /// Makes the file if need be. If it cannot, nothing is claimed.
    explicit FileClaim(const std::filesystem::path& file);
    FileClaim(const FileClaim&) = delete;
    FileClaim& operator=(const FileClaim&) = delete;
    ~FileClaim();

    static bool is_claimed(const std::filesystem::path& file);

private:
    int descriptor_;
};

} // namespace reprise
