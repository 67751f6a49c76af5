#include "save/stored_json.hpp"

#include "core/internal.hpp"
#include "save/renames.hpp"
#include <reprise/events/detail/spelling.hpp>

#include <nlohmann/json.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace reprise::detail {
namespace {

using Json = nlohmann::json;

/// A value that is no struct stands under this key, if the file has the other two.
constexpr const char *stored_key = "$stored", *version_key = "$version", *renamed_key = "$renamed";

void add_types_in(const TypeInfo* type, std::set<const TypeInfo*>& types) {
    if (!type || !types.insert(type).second) return;
    add_types_in(type->key, types);
    add_types_in(type->element, types);
    for (const Field& field : type->fields) add_types_in(field.type, types);
}

std::vector<std::string> renames_listed_in(const Json& file) {
    std::vector<std::string> listed;
    if (!file.is_object() || !file.contains(renamed_key)) return listed;
    for (const Json& entry : file[renamed_key]) {
        if (entry.is_string()) listed.push_back(entry);
    }
    return listed;
}

/// Reads what it can, through the game's migrations, and lists the rest as losses.
class MigratingReader final : public JsonReader {
public:
    MigratingReader(const Migrations& migrations, int version, std::span<const std::string> renamed,
                    const AssetNames& assets)
        : JsonReader(&assets), conversions_(migrations.list().conversions), version_(version),
          renames_(migrations, renamed) {}

    void read(const Json& json, const TypeInfo& type, void* value) override {
        const auto read_as_it_is = [&] { JsonReader::read(json, type, value); };
        const bool has_old_form = std::ranges::any_of(
            conversions_, [&](const Conversion& conversion) { return applies(conversion, type) && conversion.old; });
        has_old_form && !json.is_object() ? void(attempt_quietly(read_as_it_is)) : read_as_it_is();

        for (const Conversion& conversion : conversions_) {
            if (!applies(conversion, type)) continue;
            const AnyValue old = conversion.old ? AnyValue{*conversion.old} : AnyValue{};
            if (old) {
                const ScopeGuard leave{[this, outer = std::exchange(old_, conversion.old)] { old_ = outer; }};
                JsonReader::read(json, old.type(), old.get());
            }
            conversion.call(conversion.function, old.get(), value);
            converted_ = true;
        }
        if (type.kind != Kind::structure || !json.is_object() || has_old_form) note_as_set(type, value);
    }

    StoredReading read_file(const Json& json, const TypeInfo& type, void* value) {
        if (renames_.type(type.name, [](std::string_view) { return true; }) && !renames_.reused_later().empty())
            throw Error(*renames_.reused_later().begin());
        whole_ = {static_cast<const std::byte*>(value), type.size};
        unset_ = plain_fields_of(type);
        read(json, type, value);
        losses_.insert(losses_.end(), renames_.reused_later().begin(), renames_.reused_later().end());
        return {losses_, unset_, converted_ || renames_.used()};
    }

private:
    /// What the game has removed on purpose.
    struct Dropped : Error {
        Dropped() : Error("it was dropped") {}
    };

    void note_as_set(const TypeInfo& type, const void* value) {
        const std::size_t offset =
            reinterpret_cast<std::uintptr_t>(value) - reinterpret_cast<std::uintptr_t>(whole_.data());
        if (offset >= whole_.size()) return;
        std::erase_if(unset_, [&](FieldPlace field) {
            return field.offset >= offset && field.offset + field.type->size <= offset + type.size;
        });
    }

    bool attempt(const TypeInfo& owner, std::string_view field, FunctionRef<void()> step) override {
        if (&owner == old_ && !field.empty() && !has_field(owner, field)) return false;
        const bool is_converted = std::ranges::any_of(conversions_, [&](const Conversion& conversion) {
            return applies(conversion, owner) && conversion.old && has_field(*conversion.old, field);
        });
        return is_converted ? attempt_quietly(step) : attempt_and_note(step);
    }

    bool attempt_quietly(FunctionRef<void()> step) {
        const ScopeGuard leave{[this, outer = std::exchange(quiet_, true)] { quiet_ = outer; }};
        return attempt_and_note(step);
    }

    bool attempt_and_note(FunctionRef<void()> step) {
        const ScopeGuard leave{[this, outer = path_.size()] { path_.resize(outer); }};
        try {
            step();
            return true;
        } catch (const Dropped&) {
            return false;
        } catch (const Error& error) {
            constexpr std::size_t max_losses = 100'000;
            if (losses_.size() == max_losses) throw;
            if (!quiet_) losses_.push_back(fmt::format("{}{}{}", path_, path_.empty() ? "" : ": ", error.what()));
            return false;
        }
    }

    std::string renamed(const TypeInfo& type, const std::string& name, const Json& json) override {
        if (type.kind == Kind::variant) return renamed_choice(type, name);
        if (type.kind == Kind::asset) {
            const Rename* rename = renames_.asset(name, false, [](AssetId) { return false; });
            if (rename && rename->asset == AssetId{}) throw Dropped{};
            return rename ? fmt::format("#{:016x}", static_cast<std::uint64_t>(rename->asset)) : name;
        }
        const Rename* rename = renames_.member(
            type, name, [&](std::string_view other) { return json.is_object() && json.contains(other); });
        if (rename && rename->new_name.empty()) throw Dropped{};
        return rename ? rename->new_name : name;
    }

    std::string renamed_choice(const TypeInfo& type, const std::string& name) {
        if (const Rename* rename = renames_.choice(type, name)) {
            if (!rename->type) throw Dropped{};
            const auto choice = std::ranges::find(type.fields, rename->type, &Field::type);
            return choice != type.fields.end() ? std::string{choice->name} : name;
        }
        if (has_field(type, name)) return name;
        // A choice has its namespaces only while another has its short name, and release 0.1 added its index instead.
        const auto choice = std::ranges::find_if(type.fields, [&](const Field& one) {
            return one.type->name == name || one.type->short_name == name ||
                   fmt::format("{}#{}", one.type->short_name, &one - type.fields.data()) == name;
        });
        return choice != type.fields.end() ? std::string{choice->name} : name;
    }

    static bool has_field(const TypeInfo& type, std::string_view name) {
        return std::ranges::count(type.fields, name, &Field::name) > 0;
    }

    bool applies(const Conversion& conversion, const TypeInfo& type) const {
        return conversion.type == &type && conversion.version > version_;
    }

    const std::vector<Conversion>& conversions_;
    int version_;
    Renames renames_;
    std::vector<std::string> losses_;
    std::span<const std::byte> whole_;
    std::vector<FieldPlace> unset_;
    /// The `Old` of the conversion being read, which takes only the fields that it wants.
    const TypeInfo* old_ = nullptr;
    bool quiet_ = false;
    bool converted_ = false;
};

/// The members that tell which migrations the game has for a type, each with a comma after it.
std::string migration_members(const TypeInfo& type, const Migrations& migrations) {
    std::set<const TypeInfo*> types;
    add_types_in(&type, types);
    const auto has_kind = [&](Kind kind) { return std::ranges::count(types, kind, &TypeInfo::kind) > 0; };
    // Not the game's version, or a patch that is rolled back would cost the player values that it never touched.
    int version = 0;
    for (const Conversion& conversion : migrations.list().conversions) {
        if (types.contains(conversion.type)) version = conversion.version;
    }
    std::vector<std::string> renamed;
    for (const Rename& rename : migrations.list().renames) {
        const auto has_old_name = [&](const TypeInfo* one) {
            return one->short_name == without_scopes(rename.old_name);
        };
        if (types.contains(rename.type) || (rename.of == Rename::Of::asset && has_kind(Kind::asset)) ||
            (rename.of == Rename::Of::type && std::ranges::any_of(types, has_old_name))) {
            renamed.push_back(Renames::key_of(rename));
        }
    }
    std::string members = version > 0 ? fmt::format(R"("{}":{},)", version_key, version) : "";
    if (!renamed.empty()) members += fmt::format(R"("{}":{},)", renamed_key, to_json(renamed));
    return members;
}

} // namespace

std::vector<FieldPlace> plain_fields_of(const TypeInfo& type) {
    if (type.kind == Kind::cache) return {};
    if (type.kind != Kind::structure) return {{&type}};
    std::vector<FieldPlace> fields;
    for (const Field& field : type.fields) {
        for (const FieldPlace inner : plain_fields_of(*field.type))
            fields.push_back({inner.type, field.offset + inner.offset});
    }
    return fields;
}

nlohmann::json parse_stored_json(std::string_view text, std::string_view origin) {
    return parse_json(text, origin, max_value_json_depth);
}

std::string write_stored_json(const TypeInfo& type, const void* value, const Migrations& migrations,
                              const AssetNames& assets, std::string_view origin) {
    std::string json;
    write_json(type, value, json, &assets);
    const std::string members = migration_members(type, migrations);
    if (type.kind != Kind::structure && (!members.empty() || json.find("\"$") != std::string::npos)) {
        json = fmt::format(R"({{{}"{}":{}}})", members, stored_key, json);
    } else if (!members.empty()) {
        json.insert(1, members, 0, json == "{}" ? members.size() - 1 : members.size());
    }

    const AnyValue read_back{type};
    const StoredReading reading =
        read_stored_json(parse_stored_json(json, origin), type, read_back.get(), migrations, assets);
    if (!reading.losses.empty()) fail("{}: {}", origin, reading.losses.front());
    return json + '\n';
}

StoredReading read_stored_json(nlohmann::json file, const TypeInfo& type, void* value, const Migrations& migrations,
                               const AssetNames& assets) {
    int version = 0;
    std::vector<std::string> renamed;
    const bool is_wrapped = file.is_object() && file.contains(stored_key);
    if (file.is_object() && (is_wrapped || type.kind == Kind::structure)) {
        if (file.contains(version_key)) read_json(file[version_key].dump(), version_key, type_of<int>(), &version);
        renamed = renames_listed_in(file);
        file.erase(version_key);
        file.erase(renamed_key);
    }
    if (version > migrations.version()) {
        fail("a newer version of the game wrote it: it has the version {}, and this game {}", version,
             migrations.version());
    }
    MigratingReader reader{migrations, version, renamed, assets};
    return reader.read_file(is_wrapped ? file[stored_key] : file, type, value);
}

std::vector<std::string> former_names_of(const TypeInfo& type, const Migrations& migrations) {
    std::vector<std::string> names;
    for (const Rename& rename : migrations.list().renames) {
        if (rename.of != Rename::Of::type || rename.type != &type) continue;
        const std::vector<std::string> more = Renames::old_names_of(rename);
        names.insert(names.begin(), more.begin(), more.end());
    }
    return names;
}

bool is_former_name(std::string_view name, const Migrations& migrations) {
    return std::ranges::any_of(migrations.list().renames, [&](const Rename& rename) {
        return rename.of == Rename::Of::type && std::ranges::count(Renames::old_names_of(rename), name) > 0;
    });
}

std::optional<const TypeInfo*> renamed_stored_type(const nlohmann::json& file, std::string_view name,
                                                   const Migrations& migrations) {
    Renames renames{migrations, renames_listed_in(file)};
    const Rename* rename = renames.type(name, [](std::string_view) { return false; });
    return rename && renames.reused_later().empty() ? std::optional{rename->type} : std::nullopt;
}

} // namespace reprise::detail
