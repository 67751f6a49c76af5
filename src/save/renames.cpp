#include "save/renames.hpp"

#include "core/internal.hpp"
#include <reprise/events/detail/spelling.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace reprise::detail {
namespace {

bool game_has_type(std::string_view name) { return std::ranges::count(all_types(), name, &TypeInfo::name) > 0; }

bool has_member(const TypeInfo& type, std::string_view name) {
    return std::ranges::count(type.fields, name, &Field::name) > 0 ||
           std::ranges::count(type.enumerators, name, &Enumerator::name) > 0;
}

} // namespace

std::string Renames::key_of(const Rename& rename) {
    switch (rename.of) {
    case Rename::Of::type: return "type " + rename.old_name;
    case Rename::Of::asset: return "asset " + rename.old_name;
    case Rename::Of::rule: return "rule " + rename.old_name;
    case Rename::Of::member: break;
    }
    return fmt::format("{}.{}", rename.type->name, rename.old_name);
}

std::vector<std::string> Renames::list(const Migrations& migrations) {
    std::vector<std::string> keys;
    keys.reserve(migrations.list().renames.size());
    for (const Rename& rename : migrations.list().renames) keys.push_back(key_of(rename));
    return keys;
}

Renames::Renames(const Migrations& migrations, std::span<const std::string> listed) {
    // A name may have been given up more than once, so each entry accounts for one rename.
    std::map<std::string, int> unclaimed;
    for (const std::string& key : listed) ++unclaimed[key];
    const auto claim = [&](const std::string& key) { return unclaimed[key]-- > 0; };

    for (const Rename& rename : migrations.list().renames) {
        if (rename.of != Rename::Of::member && !claim(key_of(rename))) pending_.push_back(&rename);
    }
    for (const Rename& rename : migrations.list().renames) {
        if (rename.of != Rename::Of::member) continue;
        // The file has the owner under the name that it had then.
        bool is_listed = false;
        for (const Rename* other : pending_) {
            if (other->of != Rename::Of::type || other->type != rename.type) continue;
            for (const std::string& owner : old_names_of(*other))
                is_listed = is_listed || claim(owner + '.' + rename.old_name);
        }
        if (!is_listed && !claim(key_of(rename))) pending_.push_back(&rename);
    }
    for (const auto& [key, count] : unclaimed) {
        if (count > 0) unknown_.insert(key);
    }
}

std::vector<std::string> Renames::old_names_of(const Rename& rename) {
    if (rename.old_name.starts_with("::")) return {rename.old_name.substr(2)};
    if (!rename.type) return {rename.old_name};
    const std::string_view plain = rename.type->name.substr(0, rename.type->name.find('<'));
    std::string scoped = std::string{plain.substr(0, plain.rfind(':') + 1)} + rename.old_name;
    if (scoped == rename.old_name || scoped == rename.type->name) return {rename.old_name};
    // A type of that name in the global namespace is another one.
    if (rename.old_name.find("::") == std::string::npos && game_has_type(rename.old_name)) return {scoped};
    return {scoped, rename.old_name};
}

const Rename* Renames::find(Rename::Of of, const TypeInfo* owner, std::string_view old_name) const {
    const auto found = std::ranges::find_if(pending_, [&](const Rename* rename) {
        return rename->of == of && rename->type == owner && rename->old_name == old_name;
    });
    return found != pending_.end() ? *found : nullptr;
}

const Rename* Renames::find_type(std::string_view old_name) const {
    const auto found = std::ranges::find_if(pending_, [&](const Rename* rename) {
        return rename->of == Rename::Of::type && std::ranges::count(old_names_of(*rename), old_name) > 0;
    });
    return found != pending_.end() ? *found : nullptr;
}

/// Whether the file has the new name, and means by it what this build does. `steps` ends a ring of swapped names.
bool Renames::is_in_file_already(const Rename& rename, Has has, std::size_t steps) const {
    const bool is_type = rename.of == Rename::Of::type;
    if (steps == 0 || (is_type ? !rename.type : rename.new_name.empty())) return false;
    const std::string_view new_name = is_type ? rename.type->name : rename.new_name;
    if (!has(new_name)) return false;
    const Rename* onward = is_type ? find_type(new_name) : find(rename.of, rename.type, new_name);
    return !onward || is_in_file_already(*onward, has, steps - 1);
}

const Rename* Renames::use(const Rename* rename) {
    used_ = used_ || rename;
    return rename;
}

const Rename* Renames::drop_reused(std::string_view name) {
    reused_later_.insert(
        fmt::format("{} was not loaded: a newer version of the game gave that name another meaning", name));
    return &dropped_;
}

// Several types, enumerators or assets may be merged into one, so for those the new name in the file tells only if the
// old one is in use again.

const Rename* Renames::type(std::string_view name, Has has) {
    const bool is_reused_later = std::ranges::any_of(unknown_, [&](const std::string& key) {
        return key == fmt::format("type {}", name) || key == fmt::format("type ::{}", name) ||
               key == "type " + without_scopes(name);
    });
    if (is_reused_later && game_has_type(name)) return drop_reused(name);
    const Rename* rename = find_type(name);
    return use(rename && game_has_type(name) && is_in_file_already(*rename, has, pending_.size() + 1) ? nullptr
                                                                                                      : rename);
}

const Rename* Renames::choice(const TypeInfo& variant, std::string_view name) {
    const auto found = std::ranges::find_if(pending_, [&](const Rename* rename) {
        if (rename->of != Rename::Of::type || without_scopes(rename->old_name) != name) return false;
        return !rename->type || std::ranges::count(variant.fields, rename->type, &Field::type) > 0;
    });
    return use(found != pending_.end() ? *found : find_type(name));
}

const Rename* Renames::member(const TypeInfo& owner, std::string_view name, Has has) {
    if (!unknown_.empty() && has_member(owner, name) && unknown_.contains(fmt::format("{}.{}", owner.name, name)))
        return drop_reused(fmt::format("{}.{}", owner.short_name, name));
    const Rename* rename = find(Rename::Of::member, &owner, name);
    if (!rename) return nullptr;
    const bool is_reused = has_member(owner, name);
    if ((is_reused || owner.kind == Kind::structure) && is_in_file_already(*rename, has, pending_.size() + 1))
        return nullptr;
    // With "power" and "mana" both renamed to "energy", a file that has both is from between the two.
    const bool has_later_name = std::ranges::any_of(pending_, [&](const Rename* other) {
        return other != rename && other->of == Rename::Of::member && other->type == &owner &&
               !rename->new_name.empty() && other->new_name == rename->new_name && has(other->old_name);
    });
    return use(is_reused && has_later_name && owner.kind == Kind::structure ? nullptr : rename);
}

const Rename* Renames::asset(std::string_view path, bool is_reused, FunctionRef<bool(AssetId)> has) {
    const Rename* rename = find(Rename::Of::asset, nullptr, path);
    if (!rename || !is_reused || !has(rename->asset)) return use(rename);
    const bool moves_on = std::ranges::any_of(pending_, [&](const Rename* other) {
        return other->of == Rename::Of::asset && asset_id(other->old_name) == rename->asset;
    });
    return use(moves_on ? rename : nullptr);
}

const Rename* Renames::rule(std::string_view name) { return use(find(Rename::Of::rule, nullptr, name)); }

} // namespace reprise::detail
