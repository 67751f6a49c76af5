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

/// Puts saved values into this program's types, by the names of fields, enumerators and choices. What finds no place
/// is noted, and leaves its target as it was, or is left out of its list. Bytes that make no sense throw an `Error`.
class Placer {
public:
    /// How much memory the lists of one world may take beyond what their bytes account for.
    static constexpr std::uint64_t max_memory = std::uint64_t{512} << 20;

    /// `version` and `renamed` are those of the game which saved the values. `migrations` must outlive this.
    Placer(const Migrations& migrations, int version, std::span<const std::string> renamed = {});

    /// Returns whether the value found a place, as a whole or in part.
    bool place(ValueReader& in, TypeNumber saved, const TypeInfo& type, void* value);
    /// Places only the fields that differ from those in `first`.
    void place_changes(ValueReader& in, ValueReader& first, TypeNumber number, const TypeInfo& type, void* value);

    /// What the type with this saved name has become: null if it was dropped, and nothing if it is just gone.
    std::optional<const TypeInfo*> type_for(const Schema& schema, const std::string& name);
    /// What a field of a saved struct has become; null if it is gone.
    const Field* field_for(const SavedType& saved, std::size_t field, const TypeInfo& type);

    void note(std::string message);
    /// Each kind of loss once, in the order found.
    const std::vector<std::string>& notes() const { return notes_; }

    /// Counts against `max_memory`.
    void use_memory(std::uint64_t bytes);

    Renames renames;
    /// By the id in the file.
    std::map<AssetId, AssetChange> changed_assets;
    /// Is called for each struct, and for each handle whose asset is gone, once it is placed.
    std::function<void(const TypeInfo& type, void* value)> after_placing;
    std::uint64_t memory_used = 0;

private:
    /// Where a saved field or choice goes.
    struct Target {
        const Field* field = nullptr;
        bool dropped = false;
    };

    bool place_bare(ValueReader& in, TypeNumber number, const TypeInfo& type, void* value);
    void place_shared(ValueReader& in, const SavedType& saved, const TypeInfo& type, void* value);
    bool place_optional(ValueReader& in, TypeNumber number, const TypeInfo& type, void* value);
    bool place_number(ValueReader& in, const SavedType& saved, const TypeInfo& type, void* value);
    bool place_enumerator(ValueReader& in, const SavedType& saved, const TypeInfo& type, void* value);
    bool place_asset(ValueReader& in, const TypeInfo& type, void* value);
    bool place_text(ValueReader& in, const TypeInfo& type, void* value);
    void place_fields(ValueReader& in, const SavedType& saved, const TypeInfo& type, void* value);
    void place_array(ValueReader& in, const SavedType& saved, const TypeInfo& type, void* value);
    void place_entries(ValueReader& in, const SavedType& saved, const TypeInfo& type, void* value);
    bool place_choice(ValueReader& in, const SavedType& saved, const TypeInfo& type, void* value);

    const std::vector<Target>& field_targets(const SavedType& saved, const TypeInfo& type);
    const std::vector<Target>& choice_targets(const Schema& schema, const SavedType& saved, const TypeInfo& type);
    std::optional<std::int64_t> value_for(const SavedType& saved, const SavedEnumerator& one, const TypeInfo& type,
                                          bool notes_loss);
    bool applies(const Conversion& conversion, const TypeInfo& type) const;
    bool is_old_field(const TypeInfo& type, std::string_view name) const;
    /// Returns false.
    bool lose(std::string_view what);

    const std::vector<Conversion>& conversions_;
    int version_;
    std::map<std::pair<const SavedType*, std::uint32_t>, std::vector<Target>> targets_; ///< with a `TypeInfo::index`
    std::map<std::pair<std::uint64_t, std::uint32_t>, AnyShared> shared_; ///< by a piece's key and `TypeInfo::index`
    std::vector<std::string> notes_;
    std::set<std::string> noted_;

    /// The field being placed, for notes.
    struct Spot {
        const TypeInfo* owner = nullptr;
        std::string_view field{};
        bool converted = false; ///< a conversion sees to it, so nothing in it is lost
    };
    Spot spot_;
    const TypeInfo* old_ = nullptr; ///< a conversion's view, which takes only the fields that it wants
};

/// Whether configuration is merged field by field within this type. Half of a colour or a vector from each side would
/// be what nobody chose.
bool merges_by_field(const TypeInfo& type);

/// Appends the description of `type`, with any other types that `schema` has, and then the value. That names
/// each `Shared` by a key, and the caller stores their pieces.
void write_described(Schema schema, const TypeInfo& type, const void* value, Bytes& out);
/// Reads all of `bytes`, as `write_described` wrote them, into `value`.
Schema read_described(ByteView bytes, const TypeInfo& type, void* value, Shared<Schema::Pieces> pieces = {});

} // namespace reprise::detail
