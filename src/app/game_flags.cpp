#include "app/game_flags.hpp"

#include "app/asset_kinds.hpp"
#include "app/injection.hpp"
#include "assets/internal.hpp"
#include "core/internal.hpp"
#include "os/internal.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <map>

namespace reprise {
namespace {

using detail::Field;
using detail::Kind;
using detail::TypeInfo;

const TypeInfo& value_type(const Field& field) {
    return field.type->kind == Kind::optional ? *field.type->element : *field.type;
}

std::string flag_name(std::string_view field) {
    std::string name{field};
    std::ranges::replace(name, '_', '-');
    return name;
}

/// What the help calls a value of this type; empty if no flag can have it.
std::string value_name(const TypeInfo& type) {
    switch (type.kind) {
    case Kind::boolean: return "true|false";
    case Kind::signed_integer:
    case Kind::unsigned_integer: return "N";
    case Kind::real: return "X";
    case Kind::text: return "TEXT";
    case Kind::asset: return "FILE";
    case Kind::enumeration: {
        std::string names;
        for (const detail::Enumerator& one : type.enumerators) names.append(names.empty() ? "" : "|").append(one.name);
        return names;
    }
    default: return {};
    }
}

template <class Number>
std::optional<std::string> number_json(const std::string& text) {
    const auto number = detail::number_in<Number>(text);
    return number ? std::optional{fmt::format("{}", *number)} : std::nullopt;
}

/// A value as typed, in the JSON that a field of this type takes.
std::string flag_json(const TypeInfo& type, const std::string& text, const Assets& assets) {
    switch (type.kind) {
    case Kind::text:
        detail::internals(assets).offer(text);
        // Flags are state, so saves and recordings would hold the user's name.
        return to_json(private_if_path(text));
    case Kind::enumeration: return to_json(text);
    case Kind::asset: return fmt::format("\"#{:016x}\"", static_cast<std::uint64_t>(open_asset(assets, type, text)));
    case Kind::boolean:
        if (equal_ignoring_case(text, "true")) return "true";
        if (equal_ignoring_case(text, "false")) return "false";
        fail("expected true or false, found \"{}\"", text);
    default:
        if (auto whole = number_json<std::uint64_t>(text)) return *whole;
        if (auto any = number_json<double>(text)) return *any;
        fail("expected a number, found \"{}\"", text);
    }
}

const Field& field_of_flag(const TypeInfo* flags, const std::string& name) {
    std::vector<std::string> known;
    for (const Field& field : flags ? flags->fields : std::span<const Field>{}) {
        if (equal_ignoring_case(known.emplace_back(flag_name(field.name)), flag_name(name))) return field;
    }
    fail("the game has no flag named \"{}\"{}", name, nearest_hint(name, known));
}

/// The JSON of the flags that are `given`, less those that only say where a file of the flags that a run `had` lies
/// now.
std::string without_moved_files(const std::string& given, const std::string& had) {
    nlohmann::json flags = detail::parse_json(given, "the game's flags");
    const nlohmann::json earlier = detail::parse_json(had, "the game's flags");
    for (const auto& [name, value] : earlier.items()) {
        if (!value.is_string() || !flags.contains(name) || !flags[name].is_string()) continue;
        const std::filesystem::path now = flags[name].get<std::string>(), before = value.get<std::string>();
        std::error_code unknown;
        if (now.filename() == before.filename() && std::filesystem::is_regular_file(local_path(now.string()), unknown))
            flags.erase(name);
    }
    return flags.dump();
}

} // namespace

void check_flags(const TypeInfo& type, std::span<const FlagHelp> help) {
    if (type.kind != Kind::structure) fail("a game's flags must be a struct, and {} is not", type.short_name);
    for (const Field& field : type.fields) {
        if (!value_name(value_type(field)).empty()) continue;
        fail("{}::{} cannot be a flag: use a bool, a number, a string, an enum, an asset handle, or an optional one",
             type.short_name, field.name);
    }
    for (const FlagHelp& one : help) field_of_flag(&type, one.field);
}

bool has_flag(const Game& game, std::string_view name) {
    const TypeInfo* flags = detail::GameSetup::of(game).flags;
    return flags && std::ranges::any_of(flags->fields, [&](const Field& field) {
               return equal_ignoring_case(flag_name(field.name), name);
           });
}

void add_game_flags(Command& command, const Game& game, std::vector<GameFlag>& given) {
    const detail::GameSetup& setup = detail::GameSetup::of(game);
    if (!setup.flags) return;
    for (const Field& field : setup.flags->fields) {
        std::string help;
        for (const FlagHelp& one : setup.flag_help) {
            if (&field_of_flag(setup.flags, one.field) == &field) help = one.text;
        }
        const std::string name = flag_name(field.name);
        const auto take = [&given, name](const std::string& value) { given.push_back({name, value}); };
        if (value_type(field).kind == Kind::boolean) {
            command.flag("--" + name, take, help);
        } else {
            command.option("--" + name, value_name(value_type(field)), take, help);
        }
    }
}

Injection flags_injection(const Game& game, std::span<const GameFlag> given, const Assets& assets) {
    const TypeInfo* flags = detail::GameSetup::of(game).flags;
    std::map<const Field*, std::string> values;
    for (const GameFlag& flag : given) values[&field_of_flag(flags, flag.name)] = flag.value;

    std::string members;
    for (const auto& [field, text] : values) {
        const std::string origin = "--" + flag_name(field->name);
        std::string json;
        try {
            json = flag_json(value_type(*field), text, assets);
        } catch (const Error& error) {
            fail("{}: {}", origin, error.what());
        }
        detail::read_json(json, origin, *field->type, detail::AnyValue{*field->type}.get());
        members += fmt::format("{}\"{}\":{}", members.empty() ? "" : ",", field->name, json);
    }
    return state_injection(*flags, "{" + members + "}");
}

void expect_same_flags(const TypeInfo& type, const void* flags, const Injection& given, std::string_view origin) {
    std::string had, wanted;
    detail::write_json(type, flags, had);
    const detail::AnyValue changed{type};
    detail::read_json(had, origin, type, changed.get());
    detail::read_json(without_moved_files(given.json, had), origin, type, changed.get());
    detail::write_json(type, changed.get(), wanted);
    if (had != wanted) fail("{} has the game's flags {}, so the run cannot have {}", origin, had, wanted);
}

} // namespace reprise
