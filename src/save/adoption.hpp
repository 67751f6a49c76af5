#pragma once

#include "save/save_file.hpp"

namespace reprise::detail {

struct AdoptedState {
    StateImage image{}; ///< sound, and with a vault
    std::vector<std::string> warnings{};
};

/// A save's state in the types of the running game. The files that the saved run had opened are opened again.
/// Warnings, and the `Error` for a save that cannot be used, start with `origin`.
AdoptedState adopt_save(const Universe& universe, const SaveFile& save, std::string_view origin);

/// Makes good the handles to files that an earlier run had opened, unless this one has opened as many of its own.
void reopen_files(const Assets& assets, std::span<const std::string> files);

} // namespace reprise::detail
