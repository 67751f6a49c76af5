#pragma once

#include "save/schema.hpp"

#include <reprise/world/migrations.hpp>

#include <set>

namespace reprise::detail {

/// Puts saved values into this program's types, by the names of fields, enumerators and choices. What finds no place
/// is noted, and leaves its target as it was. Bytes that make no sense throw an `Error`.
class Placer {
public:
    /// `version` is that of the game which saved the values. `migrations` must outlive this.
    Placer(const Migrations& migrations, int version);

    void place(ValueReader& in, TypeNumber saved, const TypeInfo& type, void* value);

    /// What the type with this saved name has become; null if it is gone.
    const TypeInfo* type_for(const std::string& name) const;
    /// Says that the game which saved the values had this asset, and this game has not.
    void lose_asset(const std::string& path);

    void note(std::string message);
    /// Each kind of loss once, in the order found.
    const std::vector<std::string>& notes() const { return notes_; }

private:
    void place_bare(ValueReader& in, TypeNumber number, const TypeInfo& type, void* value);
    void place_shared(ValueReader& in, const SavedType& saved, const TypeInfo& type, void* value);
    void place_number(ValueReader& in, const SavedType& saved, const TypeInfo& type, void* value);
    void place_enumerator(ValueReader& in, const SavedType& saved, const TypeInfo& type, void* value);
    void place_asset(ValueReader& in, void* value);
    void place_text(ValueReader& in, const TypeInfo& type, void* value);
    void place_fields(ValueReader& in, const SavedType& saved, const TypeInfo& type, void* value);
    void place_entries(ValueReader& in, const SavedType& saved, const TypeInfo& type, void* value);
    void place_choice(ValueReader& in, const SavedType& saved, const TypeInfo& type, void* value);

    bool applies(const Conversion& conversion, const TypeInfo& type) const;
    bool is_old_field(const TypeInfo& type, std::string_view name) const;
    std::string_view member_for(const TypeInfo& type, std::string_view name) const;
    const TypeInfo* renamed_type(std::string_view name) const;
    void lose(std::string_view what);

    const Migrations& migrations_;
    int version_;
    std::map<AssetId, AssetId> moved_assets_;
    std::map<AssetId, std::string> lost_assets_;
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

/// Appends the description of `type`, with any other types that `schema` has, and then the value. That names
/// each `Shared` by a key, and the caller stores their pieces.
void write_described(Schema schema, const TypeInfo& type, const void* value, Bytes& out);
/// Reads all of `bytes`, as `write_described` wrote them, into `value`.
Schema read_described(ByteView bytes, const TypeInfo& type, void* value, Shared<Schema::Pieces> pieces = {});

} // namespace reprise::detail
