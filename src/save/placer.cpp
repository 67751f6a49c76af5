#include "save/placer.hpp"

#include "core/at_exit.hpp"
#include "core/catalogue.hpp"
#include "core/fail.hpp"
#include "core/spelling.hpp"
#include "core/values.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace reprise::detail {
namespace {

bool is_arithmetic(Kind kind) { return kind <= Kind::real; }
bool is_sequence(Kind kind) { return kind == Kind::array || kind == Kind::list; }

/// Whether the saved bytes are the value itself, and any bytes are a value.
bool is_same_number(const SavedType& saved, const TypeInfo& type) {
    return is_arithmetic(type.kind) && type.kind != Kind::boolean && saved.kind == type.kind && saved.size == type.size;
}

bool can_become(Kind saved, Kind now) {
    return saved == now || (is_arithmetic(saved) && is_arithmetic(now)) || (is_sequence(saved) && is_sequence(now));
}

/// The lowest value of an integer or a bool, and the first one above its highest.
std::pair<long double, long double> range_of(const TypeInfo& type) {
    const long double values = type.kind == Kind::boolean ? 2 : std::ldexp(1.0L, static_cast<int>(8 * type.size));
    return type.kind == Kind::signed_integer ? std::pair{-values / 2, values / 2} : std::pair{0.0L, values};
}

} // namespace

Placer::Placer(const Migrations& migrations, int version) : migrations_(migrations), version_(version) {
    for (const Rename& rename : migrations_.list().renames) {
        if (rename.of == Rename::Of::asset) moved_assets_[asset_id(rename.old_name)] = rename.asset;
    }
}

void Placer::place(ValueReader& in, TypeNumber saved, const TypeInfo& type, void* value) {
    const ByteView start = in.rest();
    const Spot outer = spot_;
    const AtExit leave{[&] { spot_ = outer; }};
    if (!spot_.owner) spot_.owner = &type;
    for (const Conversion& conversion : migrations_.list().conversions) {
        const bool whole = conversion.old && in.schema()[saved].kind != Kind::structure;
        if (whole && applies(conversion, type)) spot_.converted = true;
    }
    place_bare(in, saved, type, value);

    for (const Conversion& conversion : migrations_.list().conversions) {
        if (!applies(conversion, type)) continue;
        const AnyValue old = conversion.old ? AnyValue{*conversion.old} : AnyValue{};
        if (old) {
            spot_ = {conversion.old};
            const TypeInfo* const outer_old = std::exchange(old_, conversion.old);
            in.return_to(start);
            place_bare(in, saved, old.type(), old.get());
            old_ = outer_old;
        }
        conversion.call(conversion.function, old.get(), value);
    }
}

void Placer::place_bare(ValueReader& in, TypeNumber number, const TypeInfo& type, void* value) {
    const ValueReader::Inside inside{in};
    const SavedType& saved = in.schema()[number];
    if (saved.kind == Kind::cache) return;
    if (saved.is_reference() && type.default_node) return place_shared(in, saved, type, value);
    const bool stands_in = saved.kind == Kind::proxy && !saved.is_reference();
    if (type.kind == Kind::proxy) {
        const TypeNumber held = stands_in ? saved.element : number;
        return type.append(value, [&](void*, void* entry) { place(in, held, *type.element, entry); });
    }
    if (stands_in) return place_bare(in, saved.element, type, value);
    if (type.kind == Kind::optional) {
        const bool holds = saved.kind != Kind::optional || in.choice(saved) == 1;
        void* held = type.choose(value, holds ? 1 : 0);
        if (holds) place(in, saved.kind == Kind::optional ? saved.element : number, *type.element, held);
        return;
    }
    if (saved.kind == Kind::optional) {
        if (in.choice(saved) == 1) place_bare(in, saved.element, type, value);
        return;
    }
    if (!can_become(saved.kind, type.kind) || (type.kind == Kind::asset && saved.name != type.name)) {
        in.skip(number);
        return lose(fmt::format("it was saved as {} and is now {}", without_scopes(saved.name), type.short_name));
    }
    switch (type.kind) {
    case Kind::enumeration: return place_enumerator(in, saved, type, value);
    case Kind::asset: return place_asset(in, value);
    case Kind::text: return place_text(in, type, value);
    case Kind::structure: return place_fields(in, saved, type, value);
    case Kind::array:
    case Kind::list:
    case Kind::map: return place_entries(in, saved, type, value);
    case Kind::variant: return place_choice(in, saved, type, value);
    default: return place_number(in, saved, type, value);
    }
}

void Placer::place_shared(ValueReader& in, const SavedType& saved, const TypeInfo& type, void* value) {
    const std::pair key{in.number<std::uint64_t>(), type.index};
    const auto known = shared_.find(key);
    as<AnyShared>(value) = known != shared_.end() ? known->second : AnyShared{};
    if (known != shared_.end()) return;
    ValueReader piece = in.piece(key.first);
    type.append(value, [&](void*, void* entry) { place(piece, saved.element, *type.element, entry); });
    piece.expect_end();
    shared_[key] = as<AnyShared>(value);
}

void Placer::place_number(ValueReader& in, const SavedType& saved, const TypeInfo& type, void* value) {
    if (is_same_number(saved, type)) {
        std::memcpy(value, in.take(type.size).data(), type.size);
        return;
    }
    long double number = 0;
    if (saved.kind == Kind::real) number = in.real(saved);
    if (saved.kind == Kind::unsigned_integer) number = static_cast<std::uint64_t>(in.integer(saved));
    if (saved.kind == Kind::signed_integer || saved.kind == Kind::boolean) number = in.integer(saved);

    if (type.kind == Kind::real && type.size == sizeof(double)) {
        as<double>(value) = static_cast<double>(number);
    } else if (type.kind == Kind::real) {
        if (std::isfinite(number) && std::abs(number) > std::numeric_limits<float>::max()) {
            return lose("a saved value is too large for a float");
        }
        as<float>(value) = static_cast<float>(number);
    } else if (const auto [low, end] = range_of(type); number >= low && number < end) {
        if (std::trunc(number) != number) lose("a saved fraction was cut to a whole number");
        set_integer(type, value,
                    number < 0 ? static_cast<std::int64_t>(number)
                               : static_cast<std::int64_t>(static_cast<std::uint64_t>(number)));
    } else {
        lose(fmt::format("a saved value does not fit {}", type.short_name));
    }
}

void Placer::place_enumerator(ValueReader& in, const SavedType& saved, const TypeInfo& type, void* value) {
    const std::int64_t number = in.integer(saved);
    in.spend(saved.enumerators.size() / 16);
    const auto now = [&](const SavedEnumerator& one) {
        return std::ranges::find(type.enumerators, member_for(type, one.name), &Enumerator::name);
    };
    if (const auto named = std::ranges::find(saved.enumerators, number, &SavedEnumerator::value);
        named != saved.enumerators.end()) {
        if (now(*named) != type.enumerators.end()) return set_integer(type, value, now(*named)->value);
        return lose(fmt::format("{} no longer has the enumerator \"{}\"", type.short_name, named->name));
    }
    // A number with no name, such as a set of flags, keeps its meaning only while the names keep their numbers.
    const bool unchanged = std::ranges::all_of(saved.enumerators, [&](const SavedEnumerator& one) {
        return now(one) != type.enumerators.end() && now(one)->value == one.value;
    });
    const auto [low, end] = range_of(*type.element);
    const bool fits = saved.size == type.size || (number >= low && number < end);
    if (unchanged && fits && (type.element->kind != Kind::boolean || number == 0 || number == 1)) {
        return set_integer(type, value, number);
    }
    lose(fmt::format("the saved value {} has no name, and {} has changed", number, type.short_name));
}

void Placer::place_asset(ValueReader& in, void* value) {
    auto id = in.number<AssetId>();
    if (const auto moved = moved_assets_.find(id); moved != moved_assets_.end()) {
        id = moved->second;
    } else if (const auto lost = lost_assets_.find(id); lost != lost_assets_.end()) {
        return lose(fmt::format("the game no longer has the asset \"{}\"", lost->second));
    }
    as<AssetId>(value) = id;
}

void Placer::place_text(ValueReader& in, const TypeInfo& type, void* value) {
    const std::string_view text = in.text();
    try {
        type.set_text(value, text);
    } catch (const Error&) {
        lose(fmt::format("a saved text has more than the {} bytes of a Name", Name::max_size));
    }
}

void Placer::place_fields(ValueReader& in, const SavedType& saved, const TypeInfo& type, void* value) {
    const Spot outer = spot_;
    const AtExit leave{[&] { spot_ = outer; }};
    for (const SavedField& from : saved.fields) {
        spot_ = {&type, from.name, outer.converted || is_old_field(type, from.name)};
        const auto field = std::ranges::find(type.fields, member_for(type, from.name), &Field::name);
        if (field != type.fields.end()) {
            place(in, from.type, *field->type, advanced(value, field->offset));
        } else {
            in.skip(from.type);
            if (&type != old_) lose("there is no such field any more");
        }
    }
}

void Placer::place_entries(ValueReader& in, const SavedType& saved, const TypeInfo& type, void* value) {
    const std::size_t count = in.count(saved);
    const TypeInfo& element = *type.element;
    if (type.kind == Kind::array) {
        for (std::size_t i = 0; i < count; ++i) {
            i < type.length ? place(in, saved.element, element, advanced(value, i * element.size))
                            : void(in.skip(saved.element));
        }
        if (count > type.length) lose(fmt::format("only {} of its saved entries fit", type.length));
        return;
    }
    in.spend(count * (element.size / 16));
    type.clear(value);
    if (type.resize && count > 0 && is_same_number(in.schema()[saved.element], element)) {
        const ByteView bytes = in.take(count * element.size);
        std::memcpy(type.resize(value, count), bytes.data(), bytes.size());
        return;
    }
    for (std::size_t i = 0; i < count; ++i) {
        type.append(value, [&](void* key, void* entry) {
            if (key) place(in, saved.key, *type.key, key);
            place(in, saved.element, element, entry);
        });
    }
    if (type.count(value) != count) lose("some of its saved entries now have the same key");
}

void Placer::place_choice(ValueReader& in, const SavedType& saved, const TypeInfo& type, void* value) {
    const SavedField& from = saved.fields[in.choice(saved)];
    const TypeInfo* renamed = renamed_type(in.schema()[from.type].name);
    const auto choice = std::ranges::find_if(
        type.fields, [&](const Field& one) { return renamed ? one.type == renamed : one.name == from.name; });
    if (choice == type.fields.end()) {
        in.skip(from.type);
        return lose(fmt::format("it can no longer be a {}", from.name));
    }
    place(in, from.type, *choice->type, type.choose(value, static_cast<std::size_t>(choice - type.fields.begin())));
}

bool Placer::applies(const Conversion& conversion, const TypeInfo& type) const {
    return conversion.type == &type && conversion.version > version_;
}

bool Placer::is_old_field(const TypeInfo& type, std::string_view name) const {
    return std::ranges::any_of(migrations_.list().conversions, [&](const Conversion& conversion) {
        return applies(conversion, type) && conversion.old &&
               std::ranges::count(conversion.old->fields, name, &Field::name) > 0;
    });
}

std::string_view Placer::member_for(const TypeInfo& type, std::string_view name) const {
    for (const Rename& rename : migrations_.list().renames) {
        if (rename.type == &type && !rename.new_name.empty() && rename.old_name == name) return rename.new_name;
    }
    return name;
}

const TypeInfo* Placer::renamed_type(std::string_view name) const {
    for (const Rename& rename : migrations_.list().renames) {
        if (!rename.type || !rename.new_name.empty()) continue;
        // The old name may count from the type's own namespace.
        const std::string_view plain = rename.type->name.substr(0, rename.type->name.find('<'));
        const std::string scope{plain.substr(0, plain.rfind(':') + 1)};
        if (scope + rename.old_name == name || rename.old_name == name) return rename.type;
    }
    return nullptr;
}

const TypeInfo* Placer::type_for(const std::string& name) const {
    if (const TypeInfo* renamed = renamed_type(name)) return renamed;
    const bool exists = std::ranges::count(all_types(), name, &TypeInfo::name) > 0;
    const TypeInfo* type = exists ? find_type(name) : nullptr;
    return type && type->construct ? type : nullptr;
}

void Placer::lose_asset(const std::string& path) { lost_assets_[asset_id(path)] = path; }

void Placer::note(std::string message) {
    constexpr std::size_t max_notes = 1000;
    if (notes_.size() < max_notes && noted_.insert(message).second) notes_.push_back(std::move(message));
}

void Placer::lose(std::string_view what) {
    if (spot_.converted) return;
    note(fmt::format("{}{}{} was not loaded: {}", spot_.owner->short_name, spot_.field.empty() ? "" : ".", spot_.field,
                     what));
}

void write_described(Schema schema, const TypeInfo& type, const void* value, Bytes& out) {
    const TypeNumber root = schema.add(type);
    encode(type_of<std::vector<SavedType>>(), &schema.types(), 1, out);
    append_number(out, root);
    Encoded encoded;
    encode(type, value, 1, encoded);
    append_bytes(out, encoded.bytes);
}

Schema read_described(ByteView bytes, const TypeInfo& type, void* value, Shared<Schema::Pieces> pieces) {
    const Migrations none;
    Placer placer{none, 0};
    Schema of_schema;
    const TypeNumber list = of_schema.add(type_of<std::vector<SavedType>>());
    ValueReader head{of_schema, bytes};
    std::vector<SavedType> types;
    placer.place(head, list, type_of<std::vector<SavedType>>(), &types);
    Schema schema{std::move(types)};
    schema.pieces = std::move(pieces);

    ValueReader in{schema, head.rest()};
    const auto root = in.number<TypeNumber>();
    if (root >= schema.types().size()) fail("it is damaged: its content has no type");
    placer.place(in, root, type, value);
    in.expect_end();
    if (!placer.notes().empty()) fail("it is damaged, or of a newer version: {}", placer.notes().front());
    return schema;
}

} // namespace reprise::detail
