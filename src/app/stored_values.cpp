#include "app/stored_values.hpp"

#include "app/backups.hpp"
#include "app/injection.hpp"
#include "app/warn.hpp"
#include "assets/internal.hpp"
#include "core/internal.hpp"
#include "os/internal.hpp"
#include "save/internal.hpp"
#include "world/internal.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace reprise {
namespace {

constexpr std::size_t max_stored_size = std::size_t{128} << 20;

std::filesystem::path with_ending(const std::filesystem::path& file, std::string_view ending, int number = 1) {
    return fmt::format("{}.{}{}", file.string(), ending, number > 1 ? fmt::format("-{}", number) : "");
}

std::filesystem::path keep_as(const std::filesystem::path& file, std::string_view ending) {
    return keep_backup(file, [&](int number) { return with_ending(file, ending, number); });
}

/// The earlier versions of a file, the newest first. For an undamaged file, only those that a build could not read
/// whole: the player may have removed a field to reset it.
std::vector<std::filesystem::path> earlier_versions(const std::filesystem::path& file, bool has_problem) {
    std::vector<std::filesystem::path> versions;
    std::error_code error_code;
    const auto add = [&](const std::filesystem::path& version) {
        if (!std::filesystem::is_regular_file(version, error_code)) return false;
        versions.push_back(version);
        return true;
    };
    if (has_problem) add(with_ending(file, "previous"));
    for (int number = 1; has_problem && add(with_ending(file, "backup", number));) ++number;
    for (int number = 1; add(with_ending(file, "damaged", number));) ++number;
    std::ranges::stable_sort(versions, std::greater{}, [&](const auto& version) {
        return std::filesystem::last_write_time(version, error_code);
    });
    return versions;
}

std::string json_of(const detail::TypeInfo& type, const void* value, const Assets& assets) {
    std::string json;
    detail::write_json(type, value, json, &detail::internals(assets).names());
    return json;
}

/// Makes the changes from `base` to `ours` in `theirs`, and lists the places that had changed there too. Null stands
/// for a member that is absent.
void merge_changes(const nlohmann::json* base, const nlohmann::json* ours, nlohmann::json& theirs,
                   const std::string& key, const std::string& path, std::vector<std::string>& conflicts) {
    const auto same = [](const nlohmann::json* a, const nlohmann::json* b) { return a && b ? *a == *b : a == b; };
    const auto member = [](const nlohmann::json& object, const std::string& name) {
        return object.contains(name) ? &object[name] : nullptr;
    };
    if (same(base, ours)) return;
    const nlohmann::json* own = member(theirs, key);
    if (!same(base, own) && base && ours && own && base->is_object() && ours->is_object() && own->is_object()) {
        std::set<std::string> names;
        for (const nlohmann::json* side : {base, ours}) {
            for (auto entry = side->begin(); entry != side->end(); ++entry) names.insert(entry.key());
        }
        for (const std::string& name : names)
            merge_changes(member(*base, name), member(*ours, name), theirs[key], name, fmt::format("{}.{}", path, name),
                          conflicts);
        return;
    }
    // Even if both came to the same number: each may have added its own coin.
    if (!same(base, own)) conflicts.push_back(path);
    ours ? void(theirs[key] = *ours) : void(theirs.erase(key));
}

} // namespace

StoredValues::StoredValues(const Game& game, const std::filesystem::path& folder) : game_(game), folder_(folder) {
    const detail::RuleIndex rules{game};
    for (const detail::StoredType& stored : detail::GameSetup::of(game).stored) {
        const bool is_settings = stored.type == &detail::type_of<Settings>();
        const std::filesystem::path file = is_settings ? folder / "settings.json" : file_for(stored.type->name);
        for (const Entry& other : entries_) {
            if (!equal_ignoring_case(other.file.string(), file.string())) continue;
            fail(
                R"(the stored types "{}" and "{}" would share a file; rename one, or pin its name with reprise::Describe)",
                other.type->name, stored.type->name);
        }
        entries_.push_back(
            {stored, file, **std::ranges::find(rules.game_wide().state, stored.type, &detail::StateRule::type)});
    }
}

std::filesystem::path StoredValues::file_for(std::string_view type_name) const {
    std::string name{type_name};
    // `Describe` can pin any name, and it must not lead out of the folder.
    const auto is_unsafe = [](char character) {
        return static_cast<unsigned char>(character) <= ' ' ||
               std::string_view{R"(/\:*?"<>|,)"}.find(character) != std::string_view::npos;
    };
    std::ranges::replace_if(name, is_unsafe, '-');
    return folder_ / "stored" / unreserved_name(name + ".json");
}

std::optional<const detail::TypeInfo*> StoredValues::renamed_type_in(std::string_view type_name) const {
    if (!detail::is_former_name(type_name, game_.migrations())) return std::nullopt;
    const std::optional<std::string> text = try_read_file(file_for(type_name));
    if (!text) return std::nullopt;
    nlohmann::json json;
    try {
        json = detail::parse_stored_json(*text, {});
    } catch (const Error&) {
        // Whichever type reads it reports the damage.
        json = nullptr;
    }
    return detail::renamed_stored_type(json, type_name, game_.migrations());
}

std::optional<std::filesystem::path> StoredValues::source_of(const Entry& entry) const {
    const bool has_own =
        file_exists(entry.file) && renamed_type_in(entry.type->name).value_or(entry.type) == entry.type;
    // The patch was rolled back, and the player went on. Files that were only copied lie closer in time.
    const auto is_newer = [&](const std::filesystem::path& file) {
        std::error_code unknown;
        const auto own = std::filesystem::last_write_time(entry.file, unknown);
        return std::filesystem::last_write_time(file, unknown) > own + std::chrono::seconds{2};
    };
    for (const std::string& name : detail::former_names_of(*entry.type, game_.migrations())) {
        if (renamed_type_in(name) == entry.type && (!has_own || is_newer(file_for(name)))) return file_for(name);
    }
    if (has_own) return entry.file;
    const std::filesystem::path respelled = file_for(detail::compilers_name(*entry.type));
    return respelled != entry.file && file_exists(respelled) ? std::optional{respelled} : std::nullopt;
}

StoredValues::Reading StoredValues::read_version(const Entry& entry, const std::filesystem::path& file,
                                                 const Assets& assets) const {
    Reading reading{.value = detail::first_value_of(entry.declared), .unset = detail::plain_fields_of(*entry.type)};
    try {
        nlohmann::json json = detail::parse_stored_json(read_file(file.string(), max_stored_size), file.string());
        try {
            detail::StoredReading read =
                detail::read_stored_json(std::move(json), *entry.type, reading.value.get(), game_.migrations(),
                                         detail::internals(assets).names());
            reading.unset = std::move(read.unset);
            reading.migrated = read.migrated;
            if (read.losses.size() > 1) fail("{} (and {} more)", read.losses.front(), read.losses.size() - 1);
            if (!read.losses.empty()) throw Error(read.losses.front());
        } catch (const std::exception& error) {
            fail("{}: {}", file.string(), error.what());
        }
    } catch (const Error& error) {
        reading.problem = error.what();
    }
    return reading;
}

StoredValues::Reading StoredValues::read_with_fallback(const Entry& entry, const std::filesystem::path& file,
                                                       const Assets& assets) const {
    Reading reading = read_version(entry, file, assets);
    if (reading.unset.empty()) return reading;
    for (const std::filesystem::path& version : earlier_versions(file, !reading.problem.empty())) {
        const Reading earlier = read_version(entry, version, assets);
        const std::size_t filled = std::erase_if(reading.unset, [&](detail::FieldPlace field) {
            if (std::ranges::count(earlier.unset, field) > 0) return false;
            detail::Bytes bytes;
            detail::encode(*field.type, detail::advanced(earlier.value.get(), field.offset), 1, bytes);
            std::span<const std::uint8_t> unread = bytes;
            detail::decode(*field.type, detail::advanced(reading.value.get(), field.offset), 1, unread);
            return true;
        });
        if (filled > 0 && !reading.problem.empty())
            reading.problem += fmt::format("; what it lacks comes from {}", version.filename().string());
        if (reading.unset.empty()) break;
    }
    return reading;
}

std::vector<Injection> StoredValues::read(const Assets& assets) {
    std::vector<Injection> injections;
    for (Entry& entry : entries_) {
        const std::optional<std::filesystem::path> file = source_of(entry);
        const Reading reading =
            file ? read_with_fallback(entry, *file, assets) : Reading{detail::first_value_of(entry.declared)};
        entry.base = json_of(*entry.type, reading.value.get(), assets);
        if (entry.type == &detail::type_of<Settings>()) settings_ = detail::as<Settings>(reading.value.get());
        if (!file) continue;
        if (file != entry.file && file_exists(entry.file) && !renamed_type_in(entry.type->name)) {
            warn("{} is newer than {}, which is read no more and is kept as a backup", file->string(),
                 entry.file.filename().string());
        }
        entry.is_from_other_file = file != entry.file;
        injections.push_back(state_injection(*entry.type, entry.base));
        if (reading.problem.empty()) continue;
        injections.push_back(event_injection(StoredValueDamaged{std::string{entry.type->short_name},
                                                                without_folder(reading.problem, file->parent_path())}));
        try {
            warn("{}; a copy was set aside as {}", reading.problem, keep_as(*file, "damaged").filename().string());
        } catch (const Error& error) {
            warn("{}; it cannot be set aside: {}", reading.problem, error.what());
        }
    }
    // Another type may have taken the old name, and so the file.
    std::ranges::stable_partition(entries_, &Entry::is_from_other_file);
    return injections;
}

const void* StoredValues::value_to_store(const Entry& entry, const World& world) {
    const void* value = entry.find(world);
    if (entry.type != &detail::type_of<Settings>() || passing_language.empty()) return value;
    std::string own_language = settings_.language;
    settings_ = detail::as<Settings>(value);
    const bool was_passing = std::exchange(is_passing_, settings_.language == passing_language);
    if (is_passing_) settings_.language = std::move(own_language);
    // Once the player has chosen another, each choice is theirs.
    if (was_passing && !is_passing_) passing_language.clear();
    return &settings_;
}

void StoredValues::note(const World& world) {
    for (Entry& entry : entries_) {
        entry.noted.clear();
        if (!entry.is_from_other_file) detail::encode(*entry.type, value_to_store(entry, world), 1, entry.noted);
    }
}

void StoredValues::write_changes(const World& world) {
    for (Entry& entry : entries_) {
        try {
            scratch_.clear();
            const void* value = value_to_store(entry, world);
            detail::encode(*entry.type, value, 1, scratch_);
            if (scratch_ == entry.noted || scratch_ == entry.refused) continue;
            write_entry(entry, value, world.assets());
            entry.noted = scratch_;
        } catch (const Error& error) {
            if (!std::exchange(entry.warned, true)) warn("{}", error.what());
        }
    }
}

/// Keeps the file if it must be, and returns `ours` with the changes that others have made in the file.
std::string StoredValues::merged_with_file(Entry& entry, const std::string& ours, const Assets& assets) const {
    if (entry.is_from_other_file || renamed_type_in(entry.type->name).value_or(entry.type) != entry.type) {
        keep_as(entry.file, "backup");
        return ours;
    }
    const Reading reading = read_with_fallback(entry, entry.file, assets);
    if (!reading.problem.empty()) {
        keep_as(entry.file, "damaged");
        return ours;
    }
    if (reading.migrated) keep_as(entry.file, "backup");
    if (const std::optional<std::string> bytes = try_read_file(entry.file))
        keep_previous(with_ending(entry.file, "previous"), *bytes);
    const std::string theirs = json_of(*entry.type, reading.value.get(), assets);
    if (theirs == entry.base || entry.base.empty()) return ours;

    const auto parse = [](const std::string& json) { return detail::parse_stored_json(json, {}); };
    const nlohmann::json base = parse(entry.base), own = parse(ours);
    nlohmann::json holder;
    holder["value"] = parse(theirs);
    std::vector<std::string> conflicts;
    merge_changes(&base, &own, holder, "value", std::string{entry.type->short_name}, conflicts);
    std::string merged = holder["value"].dump();
    try {
        detail::read_json(merged, {}, *entry.type, detail::first_value_of(entry.declared).get(),
                          &detail::internals(assets).names());
    } catch (const Error&) {
        // Each has made a variant another choice.
        merged = ours;
        conflicts = {std::string{entry.type->short_name}};
    }
    if (conflicts.empty()) return merged;

    const std::string fields = fmt::format("{}", fmt::join(conflicts, ", "));
    std::vector<std::filesystem::path>& backups = entry.conflicts[fields];
    // Two copies may each write every second.
    if (backups.size() == 2) {
        write_file_atomically(backups.back().string(), read_file(entry.file.string(), max_stored_size));
    } else if (const auto backup = keep_as(entry.file, "backup"); std::ranges::count(backups, backup) == 0) {
        backups.push_back(backup);
        warn("{}: another copy of the game has changed {} too; its values are kept as {}", entry.file.string(), fields,
             backup.filename().string());
    }
    return merged;
}

void StoredValues::write_entry(Entry& entry, const void* current, const Assets& assets) const {
    const auto text_of = [&](const void* value) {
        const std::string origin = entry.file.string() + ": cannot write it";
        std::string text = detail::write_stored_json(*entry.type, value, game_.migrations(),
                                                     detail::internals(assets).names(), origin);
        if (text.size() > max_stored_size) fail("{}: the limit is {} MB", origin, max_stored_size >> 20);
        return text;
    };
    // A value that cannot be stored is not tried again, unlike one for which the disk is full.
    entry.refused = scratch_;
    std::string text = text_of(current);
    entry.refused.clear();
    const std::string ours = json_of(*entry.type, current, assets);

    // If there is no folder after this, the write says why.
    std::error_code ignored;
    std::filesystem::create_directories(entry.file.parent_path(), ignored);
    const FolderLock lock{entry.file.parent_path()};
    try {
        if (!file_exists(entry.file)) {
            const std::filesystem::path previous = with_ending(entry.file, "previous");
            if (file_exists(previous))
                keep_backup(previous, [&](int number) { return with_ending(entry.file, "backup", number); });
            std::filesystem::remove(previous, ignored);
        } else if (const std::string merged = merged_with_file(entry, ours, assets); merged != ours) {
            const detail::AnyValue value = detail::first_value_of(entry.declared);
            detail::read_json(merged, entry.file.string(), *entry.type, value.get(),
                              &detail::internals(assets).names());
            text = text_of(value.get());
        }
    } catch (const Error& error) {
        fail("{}: cannot write it: its last version could not be kept: {}", entry.file.string(), error.what());
    }
    write_file_atomically(entry.file.string(), text);
    if (describes_changes && !entry.base.empty()) {
        write_file(with_ending(entry.file, "change").string(),
                   fmt::format(R"({{"before":{},"after":{}}})", entry.base, ours));
    }
    entry.base = ours;
    entry.is_from_other_file = false;
}

} // namespace reprise
