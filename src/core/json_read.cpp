#include "core/json_reader.hpp"

#include "core/fail.hpp"
#include "core/json_parse.hpp"
#include "core/strings.hpp"
#include "core/values.hpp"

#include <nlohmann/json.hpp>

#include <cmath>
#include <optional>

namespace reprise::detail {
namespace {

using Json = nlohmann::json;

/// The number in `#` and exactly `digits` hex digits.
std::optional<std::uint64_t> hex_after_hash(std::string_view text, std::size_t digits) {
    if (text.size() != digits + 1 || text.front() != '#') return std::nullopt;
    return number_in<std::uint64_t>(text.substr(1), 16);
}

void expect(bool found, std::string_view wanted, const Json& json) {
    if (found) return;
    if (json.is_array()) fail("expected {}, found a list of {}", wanted, json.size());
    fail("expected {}, found {}", wanted, json.is_object() ? "an object" : json.dump().substr(0, 60));
}

void expect_list(const Json& json, std::size_t length) {
    expect(json.is_array() && json.size() == length, fmt::format("a list of {}", length), json);
}

const std::string& text(const Json& json) {
    expect(json.is_string(), "text in quotes", json);
    return json.get_ref<const std::string&>();
}

/// The field or enumerator with that name, or else with it in another letter case.
template <class Named>
const Named& named(std::span<const Named> all, std::string_view name, const TypeInfo& type, std::string_view what) {
    const auto same = [&](const Named& one) { return equal_ignoring_case(one.name, name); };
    auto found = std::ranges::find(all, name, &Named::name);
    if (found == all.end() && std::ranges::count_if(all, same) == 1) found = std::ranges::find_if(all, same);
    if (found != all.end()) return *found;
    fail("{} has no {} \"{}\"{}", type.short_name, what, name, nearest_hint(name, all, &Named::name));
}

void integer(const Json& json, const TypeInfo& type, void* value) {
    // A whole number may be written 3.0 or 1e3, as long as a double holds it exactly.
    const bool whole = json.is_number_float() && std::abs(json.get<double>()) <= 0x1p53 &&
                       std::trunc(json.get<double>()) == json.get<double>();
    expect(json.is_number_integer() || whole, "a whole number", json);
    // Windows' `wchar_t` is described as a signed 32 bits, and holds an unsigned 16.
    const bool is_signed = type.kind == Kind::signed_integer && !(type.size == 2 && type.width == 4);
    const std::uint64_t highest = UINT64_MAX >> (64 - 8 * type.size + (is_signed ? 1 : 0));
    const std::int64_t lowest = is_signed ? -static_cast<std::int64_t>(highest) - 1 : 0;
    const auto number = json.get<std::int64_t>();
    const bool negative = number < 0 && !json.is_number_unsigned();
    const bool is_size_max =
        type.kind == Kind::unsigned_integer && type.width == 8 && type.size == sizeof(std::size_t) && number == -1;
    if (negative ? number < lowest : static_cast<std::uint64_t>(number) > highest && !is_size_max) {
        fail("{} is outside {} to {}", json.dump(), lowest, highest);
    }
    set_integer(type, value, number);
}

void real(const Json& json, const TypeInfo& type, void* value) {
    const bool special = json == "inf" || json == "-inf" || json == "nan" || json == "-nan";
    expect(json.is_number() || special, "a number", json);
    const double number = special ? std::stod(text(json)) : json.get<double>();
    if (type.size == sizeof(double)) {
        as<double>(value) = number;
        return;
    }
    // Up to half a step above the largest float still rounds to it.
    if (!special && std::abs(number) >= 0x1.ffffffp127) fail("{} is too large for a float", number);
    as<float>(value) = static_cast<float>(number);
}

Color color(const Json& json) {
    const auto opaque = hex_after_hash(text(json), 6);
    const auto rgba = opaque ? *opaque << 8 | 0xff : hex_after_hash(text(json), 8);
    expect(rgba.has_value(), "a colour as #RRGGBB or #RRGGBBAA", json);
    Color result = Color::rgb(static_cast<std::uint32_t>(*rgba >> 8));
    result.a = static_cast<std::uint8_t>(*rgba);
    return result;
}

Json key_from_text(const std::string& key, const TypeInfo& type) {
    const bool number = type.kind == Kind::signed_integer || type.kind == Kind::unsigned_integer;
    return number && Json::accept(key) && key.size() < 32 ? Json::parse(key) : Json(key);
}

/// What is under `key`, if `json` is an object with that alone.
const Json* wrapped_in(const Json& json, std::string_view key) {
    return json.is_object() && json.size() == 1 && json.begin().key() == key ? &json.front() : nullptr;
}

/// Text in quotes, or any bytes as hex.
std::string bytes_in(const Json& json) {
    const Json* hex = wrapped_in(json, "$hex");
    if (!hex) return text(json);
    const std::optional<std::string> bytes = from_hex(text(*hex));
    expect(bytes.has_value(), "pairs of hex digits", *hex);
    return *bytes;
}

} // namespace

void JsonReader::read(const Json& json, const TypeInfo& type, void* value) {
    switch (type.kind) {
    case Kind::boolean:
        expect(json.is_boolean(), "true or false", json);
        as<bool>(value) = json.get<bool>();
        return;
    case Kind::signed_integer:
    case Kind::unsigned_integer: return integer(json, type, value);
    case Kind::real: return real(json, type, value);
    case Kind::enumeration: return enumerator(json, type, value);
    case Kind::asset: as<AssetId>(value) = asset(json, type); return;
    case Kind::text: return type.set_text(value, bytes_in(json));
    case Kind::structure: return structure(json, type, value);
    case Kind::array: return array(json, type, value);
    case Kind::list:
    case Kind::map: return entries(json, type, value);
    case Kind::optional: return optional(json, type, value);
    case Kind::variant: return variant(json, type, value);
    case Kind::proxy: return type.append(value, [&](void*, void* saved) { read(json, *type.element, saved); });
    case Kind::cache:
        if (!json.is_null()) fail("this field is a cache, and cannot be set");
    }
}

bool JsonReader::attempt(const TypeInfo&, std::string_view, FunctionRef<void()> step) {
    step();
    return true;
}

std::string JsonReader::renamed(const TypeInfo&, const std::string& name, const Json&) { return name; }

void JsonReader::inside(std::string_view step, const Json& json, const TypeInfo& type, void* value) {
    const std::size_t outer = path_.size();
    if (outer > 0 && !step.starts_with('[')) path_ += '.';
    path_ += step;
    read(json, type, value);
    path_.resize(outer);
}

void JsonReader::element(const Json& list, std::size_t i, const TypeInfo& type, void* value) {
    inside(fmt::format("[{}]", i), list[i], type, value);
}

void JsonReader::enumerator(const Json& json, const TypeInfo& type, void* value) {
    if (json.is_number() || json.is_boolean()) return read(json, *type.element, value);
    const auto value_of = [&](const std::string& name) {
        return named(type.enumerators, renamed(type, name, json), type, "enumerator").value;
    };
    const std::string& names = text(json);
    if (names.find('|') == std::string::npos) return set_integer(type, value, value_of(names));
    std::int64_t flags = 0;
    for (std::size_t start = 0, end = 0; end != std::string::npos; start = end + 1) {
        end = names.find('|', start);
        std::string name = names.substr(start, end - start);
        std::erase(name, ' ');
        attempt(type, {}, [&] { flags |= value_of(name); });
    }
    set_integer(type, value, flags);
}

AssetId JsonReader::asset(const Json& json, const TypeInfo& type) {
    if (json.is_null()) return {};
    const std::string name = renamed(type, bytes_in(json), json);
    if (const auto id = hex_after_hash(name, 16)) return AssetId{*id};
    return assets_ ? assets_->id_of(name, type.content) : asset_id(name);
}

void JsonReader::structure(const Json& json, const TypeInfo& type, void* value) {
    if (json.is_string() && &type == &type_of<Color>()) {
        as<Color>(value) = color(json);
        return;
    }
    // Only numbers can go by place, as in [3, 4]: anything else is too easy to misplace.
    if (json.is_array() && !json.empty() && (type.name.starts_with("tuple<") || json.front().is_number())) {
        expect_list(json, type.fields.size());
        for (std::size_t i = 0; i < json.size(); ++i) {
            element(json, i, *type.fields[i].type, advanced(value, type.fields[i].offset));
        }
        return;
    }
    expect(json.is_object(), "an object", json);
    std::vector<const Field*> seen;
    for (auto member = json.begin(); member != json.end(); ++member) {
        const std::string& name = member.key();
        if (name == "$schema") continue;
        attempt(type, name, [&] {
            const Field& field = named(type.fields, renamed(type, name, json), type, "field");
            if (std::ranges::find(seen, &field) != seen.end()) fail("the field \"{}\" is given twice", field.name);
            seen.push_back(&field);
            inside(name, *member, *field.type, advanced(value, field.offset));
        });
    }
}

void JsonReader::array(const Json& json, const TypeInfo& type, void* value) {
    if (!json.is_array()) expect_list(json, type.length);
    attempt(type, {}, [&] { expect_list(json, type.length); });
    for (std::size_t i = 0; i < std::min(type.length, json.size()); ++i) {
        attempt(type, {}, [&] { element(json, i, *type.element, advanced(value, i * type.element->size)); });
    }
}

void JsonReader::entries(const Json& json, const TypeInfo& type, void* value) {
    const bool object = type.key && json.is_object();
    expect(object || json.is_array(), type.key ? "an object" : "a list", json);
    type.clear(value);
    std::size_t index = 0;
    for (auto item = json.begin(); item != json.end(); ++item, ++index) {
        const auto read_entry = [&](void* key, void* entry) {
            if (!key) return element(json, index, *type.element, entry);
            if (!object) expect_list(*item, 2);
            const std::string step = object ? item.key() : fmt::format("[{}]", index);
            inside(step, object ? key_from_text(item.key(), *type.key) : item->front(), *type.key, key);
            inside(step, object ? *item : item->back(), *type.element, entry);
        };
        attempt(type, {}, [&] {
            const std::size_t before = type.count(value);
            type.append(value, read_entry);
            if (type.count(value) == before) fail("entry {} repeats an earlier one", index + 1);
        });
    }
}

void JsonReader::optional(const Json& json, const TypeInfo& type, void* value) {
    void* held = type.choose(value, json.is_null() ? 0 : 1);
    const Json* wrapped = wrapped_in(json, "$value");
    if (held && !attempt(type, {}, [&] { read(wrapped ? *wrapped : json, *type.element, held); }))
        type.choose(value, 0);
}

void JsonReader::variant(const Json& json, const TypeInfo& type, void* value) {
    expect(json.is_object() && json.size() == 1, "an object whose one key names the choice", json);
    const Field& choice = named(type.fields, renamed(type, json.begin().key(), json), type, "choice");
    const auto index = static_cast<std::size_t>(&choice - type.fields.data());
    inside(choice.name, json.front(), *choice.type, type.choose(value, index));
}

void read_json(std::string_view json, std::string_view origin, const TypeInfo& type, void* value,
               const AssetNames* assets) {
    const Json parsed = parse_json(json, origin, max_value_json_depth);
    JsonReader reader{assets};
    try {
        reader.read(parsed, type, value);
    } catch (const Error& error) {
        fail("{}: {}{}{}", origin, reader.path(), reader.path().empty() ? "" : ": ", error.what());
    }
}

} // namespace reprise::detail
