#pragma once

#include <reprise/core/json.hpp>
#include <reprise/world/migrations.hpp>

#include <nlohmann/json_fwd.hpp>

#include <optional>

// A stored value is its JSON. If migrations concern its type, the object also has "$version" and "$renamed", which say
// which of them the game had when it wrote the file.
namespace reprise::detail {

/// The text of the file. Throws an `Error`, which starts with `origin`, if this build could not read it back.
std::string write_stored_json(const TypeInfo& type, const void* value, const Migrations& migrations,
                              const AssetNames& assets, std::string_view origin);

nlohmann::json parse_stored_json(std::string_view text, std::string_view origin);

/// A field of a struct, at any depth of structs.
struct FieldPlace {
    const TypeInfo* type = nullptr;
    std::size_t offset = 0;

    friend bool operator==(FieldPlace, FieldPlace) = default;
};

/// All of a type's fields that are no structs themselves; or the type, if it is none.
std::vector<FieldPlace> plain_fields_of(const TypeInfo& type);

struct StoredReading {
    /// A line for each field or entry that could not be read. Such a field keeps the value that it had.
    std::vector<std::string> losses{};
    /// Those of `plain_fields_of` for which the file had no value that could be used.
    std::vector<FieldPlace> unset{};
    bool migrated = false;
};

/// Sets `value` from a file of any earlier build. Throws an `Error` if nothing of it can be used.
StoredReading read_stored_json(nlohmann::json file, const TypeInfo& type, void* value, const Migrations& migrations,
                               const AssetNames& assets);

/// The names that the game's renames say `type` has had, the latest first.
std::vector<std::string> former_names_of(const TypeInfo& type, const Migrations& migrations);
/// Whether a rename of a type has this old name.
bool is_former_name(std::string_view name, const Migrations& migrations);

/// For a file that is named after the type `name`: what a rename makes of that type (null if it was dropped), if any
/// applies.
std::optional<const TypeInfo*> renamed_stored_type(const nlohmann::json& file, std::string_view name,
                                                   const Migrations& migrations);

} // namespace reprise::detail
