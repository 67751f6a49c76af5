#pragma once

#include <cstdint>
#include <string_view>

// libopenmpt fills in what a module lacks without a word. These tell how many bytes its headers call for, at least.
namespace reprise {

/// For a MOD of 31 samples, whose header states neither of these numbers plainly.
std::uint64_t stated_mod_size(std::string_view file, int patterns, int channels);
/// For XM, S3M, IT and MPTM; 0 for anything else.
std::uint64_t stated_module_size(std::string_view file);

} // namespace reprise
