#pragma once

#include "save/renames.hpp"
#include "save/schema.hpp"

#include <functional>
#include <set>

namespace reprise::detail {

/// What an asset of the game that saved has become.
struct AssetChange {
    AssetId id{};
    /// If it is gone: the cause, or nothing if that is on purpose.
    std::string loss{};
    /// Whether a save that uses it cannot be loaded without it.
    bool is_needed = false;
};

/// Reads saved values into this program's types, by the names of fields, enumerators and choices. What has no match is
/// a loss: it leaves its target as it was, or is left out of its list. Malformed bytes throw an `Error`.
class Deserializer {
public:
    /// How much memory the lists of one world may take beyond what their bytes account for.
    static constexpr std::uint64_t max_memory = std::uint64_t{512} << 20;

    /// `version` and `renamed` are those of the game which saved the values. `migrations` must outlive this.
    Deserializer(const Migrations& migrations, int version, std::span<const std::string> renamed = {});

    /// Returns whether the value was read, as a whole or in part.
    bool read(ValueReader& in, TypeNumber saved, const TypeInfo& type, void* value);
    /// Reads only the fields that differ from those in `first`.
    void read_changes(ValueReader& in, ValueReader& first, TypeNumber number, const TypeInfo& type, void* value);

    /// What the type with this saved name has become: null if it was dropped, and nothing if it is just gone.
    std::optional<const TypeInfo*> type_for(const Schema& schema, const std::string& name);
    /// What a field of a saved struct has become; null if it is gone.
    const Field* field_for(const SavedType& saved, std::size_t field, const TypeInfo& type);

    /// Ignores a repeated message.
    void add_loss(std::string message);
    /// Each kind of loss once, in the order found.
    const std::vector<std::string>& losses() const { return losses_; }

    /// Counts against `max_memory`.
    void use_memory(std::uint64_t bytes);

    Renames renames;
    /// By the id in the file.
    std::map<AssetId, AssetChange> changed_assets;
    /// Is called for each struct, and for each handle whose asset is gone, once it is read.
    std::function<void(const TypeInfo& type, void* value)> after_read;
    std::uint64_t memory_used = 0;

private:
    /// Where a saved field or choice goes.
    struct Target {
        const Field* field = nullptr;
        bool dropped = false;
        std::size_t offset = 0; ///< of the nested struct that has `field`, if it has moved into one
    };

    bool read_unconverted(ValueReader& in, TypeNumber number, const TypeInfo& type, void* value);
    void read_shared(ValueReader& in, const SavedType& saved, const TypeInfo& type, void* value);
    bool read_optional(ValueReader& in, TypeNumber number, const TypeInfo& type, void* value);
    bool read_number(ValueReader& in, const SavedType& saved, const TypeInfo& type, void* value);
    bool read_enumerator(ValueReader& in, const SavedType& saved, const TypeInfo& type, void* value);
    bool read_asset(ValueReader& in, const TypeInfo& type, void* value);
    bool read_text(ValueReader& in, const TypeInfo& type, void* value);
    void read_fields(ValueReader& in, const SavedType& saved, const TypeInfo& type, void* value);
    void read_array(ValueReader& in, const SavedType& saved, const TypeInfo& type, void* value);
    void read_entries(ValueReader& in, const SavedType& saved, const TypeInfo& type, void* value);
    bool read_choice(ValueReader& in, const SavedType& saved, const TypeInfo& type, void* value);

    const std::vector<Target>& field_targets(const SavedType& saved, const TypeInfo& type);
    const std::vector<Target>& choice_targets(const Schema& schema, const SavedType& saved, const TypeInfo& type);
    std::optional<std::int64_t> value_for(const SavedType& saved, const SavedEnumerator& one, const TypeInfo& type,
                                          bool reports_loss);
    bool applies(const Conversion& conversion, const TypeInfo& type) const;
    bool is_old_field(const TypeInfo& type, std::string_view name) const;
    /// Adds a loss that names the field being read, and returns false.
    bool lose_field(std::string_view what);

    const std::vector<Conversion>& conversions_;
    int version_;
    std::map<std::pair<const SavedType*, std::uint32_t>, std::vector<Target>> targets_; ///< with a `TypeInfo::index`
    std::map<std::pair<std::uint64_t, std::uint32_t>, AnyShared> shared_; ///< by a piece's key and `TypeInfo::index`
    std::vector<std::string> losses_;
    std::set<std::string> known_losses_;

    /// The field being read, for messages.
    struct Location {
        const TypeInfo* owner = nullptr;
        std::string_view field{};
        bool converted = false; ///< a conversion handles it, so nothing in it is lost
    };
    Location location_;
    /// The `Old` of the conversion being read, which takes only the fields that it wants.
    const TypeInfo* old_form_ = nullptr;
};

/// Whether configuration is merged field by field within this type. A colour or a vector is not: a mix
/// of two would be a value that nobody chose.
bool merges_by_field(const TypeInfo& type);

} // namespace reprise::detail
