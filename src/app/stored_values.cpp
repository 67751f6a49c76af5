#include "app/stored_values.hpp"

#include "app/injection.hpp"
#include "app/warn.hpp"
#include "assets/inside.hpp"
#include "core/atomic_file.hpp"
#include "core/fail.hpp"
#include "core/json_parse.hpp"
#include "core/read_file.hpp"
#include "core/values.hpp"

#include <reprise/assets/assets.hpp>

#include <algorithm>

namespace reprise {
namespace {

constexpr std::size_t max_stored_size = std::size_t{16} << 20;

std::string stored_file_name(const detail::TypeInfo& type) {
    if (&type == &detail::type_of<Settings>()) return "settings.json";
    std::string name{type.name};
    // `Describe` can pin any name, and it must not lead out of the folder.
    const auto awkward = [](char letter) {
        return static_cast<unsigned char>(letter) <= ' ' ||
               std::string_view{R"(/\:*?"<>|,)"}.find(letter) != std::string_view::npos;
    };
    std::ranges::replace_if(name, awkward, '-');
    return "stored/" + name + ".json";
}

/// Throws an `Error` unless `json` can set a `type`.
void check_fit(const nlohmann::json& json, const detail::TypeInfo& type, const std::string& file,
               const Assets& assets) {
    detail::read_json(json.dump(), file, type, detail::AnyValue{type}.get(), &detail::inside(assets).names());
}

/// The fields of `json` that can still be used: a new version of a game may have dropped one.
nlohmann::json sound_fields(const nlohmann::json& json, const detail::TypeInfo& type, const Assets& assets) {
    nlohmann::json sound = nlohmann::json::object();
    if (!json.is_object()) return sound;
    for (const detail::Field& field : type.fields) {
        const auto member = json.find(field.name);
        if (member == json.end()) continue;
        try {
            check_fit(nlohmann::json::object({{member.key(), *member}}), type, {}, assets);
            sound[member.key()] = *member;
        } catch (const Error&) {
            continue;
        }
    }
    return sound;
}

} // namespace

StoredValues::StoredValues(const Game& game, const std::filesystem::path& folder) {
    for (const detail::StoredType& stored : detail::GameSetup::of(game).stored) {
        entries_.push_back({stored, folder / stored_file_name(*stored.type)});
    }
}

std::vector<Injection> StoredValues::read(const Assets& assets) {
    std::vector<Injection> injections;
    for (Entry& entry : entries_) {
        std::string json = read_entry(entry, assets);
        if (!json.empty()) injections.push_back(state_injection(*entry.type, std::move(json)));
    }
    return injections;
}

std::string StoredValues::read_entry(Entry& entry, const Assets& assets) {
    std::error_code unknown;
    if (!std::filesystem::exists(entry.file, unknown)) return {};
    nlohmann::json json;
    try {
        json = detail::parse_json(read_file(entry.file, max_stored_size), entry.file.string());
        check_fit(json, *entry.type, entry.file, assets);
        return json.dump();
    } catch (const Error& error) {
        set_aside(entry, error.what());
    }
    json = sound_fields(json, *entry.type, assets);
    entry.rescued = !json.empty();
    return entry.rescued ? json.dump() : std::string{};
}

void StoredValues::set_aside(Entry& entry, std::string_view fault) {
    std::error_code trouble;
    std::string aside = entry.file.string() + ".damaged";
    for (int number = 2; std::filesystem::exists(aside, trouble); ++number) {
        aside = fmt::format("{}.damaged-{}", entry.file.string(), number);
    }
    std::filesystem::rename(entry.file, aside, trouble);
    entry.writable = !trouble;
    if (trouble) {
        warn("{}; it cannot be set aside ({}), so this run will not store it", fault, trouble.message());
    } else {
        warn("{}; it was set aside as {}", fault, aside);
    }
}

void StoredValues::note(const World& world) {
    for (Entry& entry : entries_) {
        entry.noted.clear();
        if (!entry.rescued) detail::encode(*entry.type, entry.find(world), 1, entry.noted);
    }
}

void StoredValues::write_changes(const World& world) {
    for (Entry& entry : entries_) {
        scratch_.clear();
        detail::encode(*entry.type, entry.find(world), 1, scratch_);
        if (scratch_ == entry.noted || !entry.writable) continue;
        try {
            write_entry(entry, world);
            entry.noted = scratch_;
        } catch (const Error& error) {
            if (!std::exchange(entry.warned, true)) warn("{}", error.what());
        }
    }
}

void StoredValues::write_entry(Entry& entry, const World& world) {
    std::string json;
    detail::write_json(*entry.type, entry.find(world), json, &detail::inside(world.assets()).names());
    if (json.size() >= max_stored_size) {
        fail("{}: cannot write it: the limit is {} MB", entry.file.string(), max_stored_size >> 20);
    }
    // If there is no folder after this, the write says why.
    std::error_code ignored;
    std::filesystem::create_directories(entry.file.parent_path(), ignored);
    write_file_atomically(entry.file, json + "\n");
}

} // namespace reprise
