#include "app/backups.hpp"

#include "core/internal.hpp"
#include "os/internal.hpp"
#include "save/internal.hpp"

namespace reprise {

bool file_exists(const std::filesystem::path& file) {
    // One that cannot even be looked at may well be there.
    std::error_code unknown;
    return std::filesystem::status(file, unknown).type() != std::filesystem::file_type::not_found;
}

std::optional<std::string> try_read_file(const std::filesystem::path& file) {
    std::error_code unknown;
    if (!std::filesystem::is_regular_file(file, unknown)) return std::nullopt;
    try {
        return read_file(file.string(), detail::max_stored_file_size);
    } catch (const Error&) {
        return std::nullopt;
    }
}

std::filesystem::path keep_backup(const std::filesystem::path& file, FunctionRef<std::filesystem::path(int)> name_of) {
    const std::optional<std::string> bytes = try_read_file(file);
    for (int number = 1;; ++number) {
        std::filesystem::path backup = name_of(number);
        std::error_code error_code;
        if (std::filesystem::exists(std::filesystem::symlink_status(backup, error_code))) {
            const bool has_size = bytes && std::filesystem::file_size(backup, error_code) == bytes->size();
            if (has_size && try_read_file(backup) == bytes) return backup;
            continue;
        }
        if (bytes) {
            write_file_atomically(backup.string(), *bytes);
            // It says when a file of release 0.1 was saved.
            std::filesystem::last_write_time(backup, std::filesystem::last_write_time(file, error_code), error_code);
            return backup;
        }
        std::filesystem::rename(file, backup, error_code);
        if (error_code) fail("{}: cannot move it aside: {}", file.string(), error_code.message());
        return backup;
    }
}

void keep_previous(const std::filesystem::path& previous, std::string_view bytes) {
    try {
        write_file_atomically(previous.string(), bytes);
    } catch (const Error&) {
        return;
    }
}

std::string without_folder(std::string message, const std::filesystem::path& folder) {
    const std::string prefix = (folder / "").string();
    for (auto at = message.find(prefix); at != std::string::npos; at = message.find(prefix, at)) {
        message.erase(at, prefix.size());
    }
    return message;
}

} // namespace reprise
