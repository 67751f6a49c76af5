#pragma once

#include <filesystem>

// The recordings in the player's folder. A run writes "run-TIME.rec", which becomes "crash-TIME.rec" if the run goes
// wrong. Each kind has a bound of its own, and files with other names are the player's.
namespace reprise::recording_folder {

inline constexpr std::size_t runs_kept = 10;
inline constexpr std::size_t crashes_kept = 50;

/// The file for a run that begins now.
std::filesystem::path new_file(const std::filesystem::path& folder);
/// What a run's file is called after a crash.
std::filesystem::path crash_file(const std::filesystem::path& file);

/// Keeps as crashes the recordings that their runs left unfinished, and tells the player of them. Then removes what
/// is beyond the bounds. It leaves alone `own`, and any other that is still being written.
void tidy(const std::filesystem::path& folder, const std::filesystem::path& own);

} // namespace reprise::recording_folder
