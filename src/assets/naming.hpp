#pragma once

#include <reprise/assets/assets.hpp>

#include <map>

namespace reprise {

// The C++ names for a file's or folder's name. Both are in lower case, with one underscore for each run of spaces and
// punctuation. A leading digit gets an underscore before it, a reserved word one after it.

/// Of its digits and its Latin letters, without their accents. Empty if it has none.
std::string identifier_for(std::string_view name);

/// Of its letters and digits in any script. An emoji or another symbol that C++ does not allow is spelt by its code, as
/// "u1f600", and so is a name of nothing but punctuation.
std::string unicode_identifier_for(std::string_view name);

/// Whether a file is one of Aseprite's own, which is both a sheet and an image.
bool is_aseprite_source(const AssetInfo& file);

/// Whether a file is of a format that is often the source, or another form, of a file beside it. Adding one must not
/// change what a name means.
bool is_secondary_format(const AssetInfo& file);

/// The name of last resort. It depends on the path alone, so that no new file changes what it means.
std::string hashed_name(const AssetInfo& file);

/// The handles and inner namespaces of one namespace.
struct NameScope {
    std::map<std::string, const AssetInfo*> handles;
    std::map<std::string, NameScope> folders;
};

struct AssetNaming {
    NameScope root;
    /// A message for each file that could not have its own name, and got one that ends in a hash of its path.
    std::vector<std::string> clashes;
};

/// Gives a name to each asset among `files`.
AssetNaming name_assets(const std::vector<AssetInfo>& files);

} // namespace reprise
