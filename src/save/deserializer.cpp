#include "save/deserializer.hpp"

#include "core/internal.hpp"
#include <reprise/events/detail/spelling.hpp>

#include <reprise/core/math.hpp>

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

/// Whether an integer or a bool can hold the number with these bits, which are signed if it is negative.
bool can_hold(const TypeInfo& type, std::int64_t bits, bool is_negative) {
    // `SIZE_MAX` fits a `size_t` of any width.
    const bool is_size = type.kind == Kind::unsigned_integer && type.width == 8 && type.size == sizeof(std::size_t);
    if (is_size && !is_negative && bits == -1) return true;
    // Windows' `wchar_t` is described as a signed 32 bits, and holds an unsigned 16.
    const bool is_signed = type.kind == Kind::signed_integer && !(type.size == 2 && type.width == 4);
    const std::uint64_t highest =
        type.kind == Kind::boolean ? 1 : UINT64_MAX >> (64 - 8 * type.size + (is_signed ? 1 : 0));
    return (is_signed || !is_negative) && static_cast<std::uint64_t>(is_negative ? ~bits : bits) <= highest;
}

/// Whether a field of an engine type is a struct whose own fields lie directly in that type in older saves.
bool has_taken_fields(const TypeInfo& type, const Field& field) {
    return type.name == "reprise::widgets::UiState" && (field.name == "shared_focus" || field.name == "shared_pointer");
}

/// The memory for each entry of a list that does not count against the limit.
constexpr std::size_t free_memory = 32;
std::size_t memory_of(const TypeInfo& type) { return type.size - std::min(type.size, free_memory); }

} // namespace

bool merges_by_field(const TypeInfo& type) {
    return type.kind == Kind::structure && &type != &type_of<Color>() && &type != &type_of<Vec2>();
}

Deserializer::Deserializer(const Migrations& migrations, int version, std::span<const std::string> renamed)
    : renames(migrations, renamed), conversions_(migrations.list().conversions), version_(version) {}

bool Deserializer::read(ValueReader& in, TypeNumber saved, const TypeInfo& type, void* value) {
    const ByteView start = in.rest();
    const Location outer = location_;
    const ScopeGuard leave{[&] { location_ = outer; }};
    if (!location_.owner) location_.owner = &type;
    for (const Conversion& conversion : conversions_) {
        const bool whole = conversion.old && in.schema()[saved].kind != Kind::structure;
        if (whole && applies(conversion, type)) location_.converted = true;
    }
    bool was_read = read_unconverted(in, saved, type, value);

    for (const Conversion& conversion : conversions_) {
        if (!applies(conversion, type)) continue;
        const AnyValue old = conversion.old ? AnyValue{*conversion.old} : AnyValue{};
        if (old) {
            location_ = {conversion.old};
            const TypeInfo* const outer_old = std::exchange(old_form_, conversion.old);
            in.return_to(start);
            was_read = read_unconverted(in, saved, old.type(), old.get()) || was_read;
            old_form_ = outer_old;
        }
        conversion.call(conversion.function, old.get(), value);
    }
    return was_read;
}

void Deserializer::read_changes(ValueReader& in, ValueReader& first, TypeNumber number, const TypeInfo& type,
                                void* value) {
    const auto nested = in.nest();
    const ByteView start = in.rest(), first_start = first.rest();
    if (std::ranges::equal(in.skip(number), first.skip(number))) return;
    in.return_to(start);
    const SavedType& saved = in.schema()[number];
    const bool converts = std::ranges::any_of(conversions_, [&](const Conversion& one) { return applies(one, type); });
    if (saved.kind != Kind::structure || !merges_by_field(type) || converts) {
        read(in, number, type, value);
        return;
    }
    first.return_to(first_start);
    const Location outer = location_;
    const ScopeGuard leave{[&] { location_ = outer; }};
    for (std::size_t i = 0; i < saved.fields.size(); ++i) {
        const SavedField& from = saved.fields[i];
        const Target target = field_targets(saved, type)[i];
        location_ = {&type, from.name};
        if (target.field) {
            read_changes(in, first, from.type, *target.field->type, advanced(value, target.field->offset));
        } else if (!std::ranges::equal(in.skip(from.type), first.skip(from.type)) && !target.dropped) {
            lose_field("there is no such field any more");
        }
    }
}

bool Deserializer::read_unconverted(ValueReader& in, TypeNumber number, const TypeInfo& type, void* value) {
    const auto nested = in.nest();
    const SavedType& saved = in.schema()[number];
    if (saved.kind == Kind::cache) return true;
    if (saved.is_reference() && type.default_node) {
        read_shared(in, saved, type, value);
        return true;
    }
    const bool is_saved_proxy = saved.kind == Kind::proxy && !saved.is_reference();
    if (type.kind == Kind::proxy) {
        bool was_read = false;
        const TypeNumber held = is_saved_proxy ? saved.element : number;
        type.append(value, [&](void*, void* entry) { was_read = read(in, held, *type.element, entry); });
        return was_read;
    }
    if (is_saved_proxy) return read_unconverted(in, saved.element, type, value);
    if (type.kind == Kind::optional) return read_optional(in, number, type, value);
    if (saved.kind == Kind::optional) return in.choice(saved) == 0 || read_unconverted(in, saved.element, type, value);
    if (!can_become(saved.kind, type.kind) || (type.kind == Kind::asset && saved.name != type.name)) {
        in.skip(number);
        return lose_field(fmt::format("it was saved as {} and is now {}", without_scopes(saved.name), type.short_name));
    }
    switch (type.kind) {
    case Kind::enumeration: return read_enumerator(in, saved, type, value);
    case Kind::asset: return read_asset(in, type, value);
    case Kind::text: return read_text(in, type, value);
    case Kind::variant: return read_choice(in, saved, type, value);
    case Kind::structure: read_fields(in, saved, type, value); break;
    case Kind::array: read_array(in, saved, type, value); break;
    case Kind::list:
    case Kind::map: read_entries(in, saved, type, value); break;
    default: return read_number(in, saved, type, value);
    }
    return true;
}

bool Deserializer::read_optional(ValueReader& in, TypeNumber number, const TypeInfo& type, void* value) {
    const SavedType& saved = in.schema()[number];
    const bool was_optional = saved.kind == Kind::optional, holds = !was_optional || in.choice(saved) == 1;
    // A unique_ptr allocates what it holds.
    if (holds && type.element->size > type.size) use_memory(memory_of(*type.element));
    void* held = type.choose(value, holds ? 1 : 0);
    if (holds && !read(in, was_optional ? saved.element : number, *type.element, held)) type.choose(value, 0);
    return true;
}

void Deserializer::read_shared(ValueReader& in, const SavedType& saved, const TypeInfo& type, void* value) {
    const std::pair key{in.number<std::uint64_t>(), type.index};
    const auto known = shared_.find(key);
    as<AnyShared>(value) = known != shared_.end() ? known->second : AnyShared{};
    if (known != shared_.end()) return;
    ValueReader piece = in.piece(key.first);
    type.append(value, [&](void*, void* entry) { read(piece, saved.element, *type.element, entry); });
    piece.expect_end();
    shared_[key] = as<AnyShared>(value);
}

bool Deserializer::read_number(ValueReader& in, const SavedType& saved, const TypeInfo& type, void* value) {
    if (is_same_number(saved, type)) {
        std::memcpy(value, in.take(type.size).data(), type.size);
        return true;
    }
    const bool was_real = saved.kind == Kind::real;
    const double real = was_real ? in.real(saved) : 0;
    std::int64_t bits = was_real ? 0 : in.integer(saved);
    const bool is_negative = was_real ? real < 0 : saved.kind == Kind::signed_integer && bits < 0;

    if (type.kind == Kind::real) {
        // Straight to its type, since a way through a double would round an integer twice.
        const auto convert = [&]<class Real>(Real& to) {
            const auto whole =
                is_negative ? static_cast<Real>(bits) : static_cast<Real>(static_cast<std::uint64_t>(bits));
            to = was_real ? static_cast<Real>(real) : whole;
        };
        if (type.size == sizeof(float) && std::isfinite(real) && std::abs(real) > std::numeric_limits<float>::max()) {
            return lose_field("a saved value is too large for a float");
        }
        type.size == sizeof(float) ? convert(as<float>(value)) : convert(as<double>(value));
        return true;
    }
    const bool has_bits = real >= -0x1p63 && real < 0x1p64;
    if (was_real && has_bits) {
        bits =
            is_negative ? static_cast<std::int64_t>(real) : static_cast<std::int64_t>(static_cast<std::uint64_t>(real));
    }
    // A negative fraction is cut to 0, but still fits only a signed type.
    if (!has_bits || !can_hold(type, is_negative && bits == 0 ? -1 : bits, is_negative)) {
        const bool is_narrow = type.size < type.width;
        return lose_field(fmt::format("a saved value does not fit {}",
                                      is_narrow ? fmt::format("the {} bits that it has on this platform", 8 * type.size)
                                                : std::string{type.short_name}));
    }
    if (std::trunc(real) != real) lose_field("a saved fraction was cut to a whole number");
    set_integer(type, value, bits);
    return true;
}

std::optional<std::int64_t> Deserializer::value_for(const SavedType& saved, const SavedEnumerator& one,
                                                    const TypeInfo& type, bool reports_loss) {
    const Rename* rename = renames.member(type, one.name, [&](std::string_view name) {
        return std::ranges::count(saved.enumerators, name, &SavedEnumerator::name) > 0;
    });
    const auto now = std::ranges::find(type.enumerators, rename ? rename->new_name : one.name, &Enumerator::name);
    if (now != type.enumerators.end()) return now->value;
    if (reports_loss && !rename)
        lose_field(fmt::format("{} no longer has the enumerator \"{}\"", type.short_name, one.name));
    return std::nullopt;
}

bool Deserializer::read_enumerator(ValueReader& in, const SavedType& saved, const TypeInfo& type, void* value) {
    const std::int64_t number = in.integer(saved);
    in.spend(saved.enumerators.size() / 16);
    if (const auto named = std::ranges::find(saved.enumerators, number, &SavedEnumerator::value);
        named != saved.enumerators.end()) {
        const std::optional<std::int64_t> now = value_for(saved, *named, type, true);
        if (now) set_integer(type, value, *now);
        return now.has_value();
    }
    const auto is_in_number = [&](const SavedEnumerator& one) {
        return std::has_single_bit(static_cast<std::uint64_t>(one.value)) && (number & one.value) != 0;
    };
    std::int64_t named_bits = 0, flags = 0;
    for (const SavedEnumerator& one : saved.enumerators) named_bits |= is_in_number(one) ? one.value : 0;
    if (named_bits == number && (are_flags(saved.enumerators) || are_flags(type.enumerators))) {
        for (const SavedEnumerator& one : saved.enumerators) {
            if (is_in_number(one)) flags |= value_for(saved, one, type, true).value_or(0);
        }
        set_integer(type, value, flags);
        return true;
    }
    // Any other number with no name keeps its meaning only while the names keep their numbers.
    const bool unchanged = std::ranges::all_of(
        saved.enumerators, [&](const SavedEnumerator& one) { return value_for(saved, one, type, false) == one.value; });
    const bool fits = saved.size == type.size || can_hold(*type.element, number, number < 0);
    if (!unchanged || !fits || (type.element->kind == Kind::boolean && number != 0 && number != 1)) {
        return lose_field(fmt::format("the saved value {} has no name, and {} has changed", number, type.short_name));
    }
    set_integer(type, value, number);
    return true;
}

bool Deserializer::read_asset(ValueReader& in, const TypeInfo& type, void* value) {
    const auto id = in.number<AssetId>();
    const auto changed = changed_assets.find(id);
    if (changed == changed_assets.end() || changed->second.id != AssetId{}) {
        as<AssetId>(value) = changed == changed_assets.end() ? id : changed->second.id;
        return true;
    }
    if (changed->second.is_needed) throw Error(changed->second.loss);
    if (!changed->second.loss.empty()) lose_field(changed->second.loss);
    if (after_read) after_read(type, value);
    return as<AssetId>(value) != AssetId{};
}

bool Deserializer::read_text(ValueReader& in, const TypeInfo& type, void* value) {
    const std::string_view text = in.text();
    try {
        type.set_text(value, text);
        return true;
    } catch (const Error&) {
        return lose_field(fmt::format("a saved text has more than the {} bytes of a Name", Name::max_size));
    }
}

const std::vector<Deserializer::Target>& Deserializer::field_targets(const SavedType& saved, const TypeInfo& type) {
    const auto [entry, is_new] = targets_.try_emplace({&saved, type.index});
    const auto has = [&](std::string_view name) {
        return std::ranges::count(saved.fields, name, &SavedField::name) > 0;
    };
    for (std::size_t i = 0; is_new && i < saved.fields.size(); ++i) {
        const Rename* rename = renames.member(type, saved.fields[i].name, has);
        const auto field =
            std::ranges::find(type.fields, rename ? rename->new_name : saved.fields[i].name, &Field::name);
        entry->second.push_back(field != type.fields.end() ? Target{&*field} : Target{.dropped = rename != nullptr});
        for (const Field& group : type.fields) {
            if (entry->second.back().field || !has_taken_fields(type, group)) continue;
            const auto moved = std::ranges::find(group.type->fields, saved.fields[i].name, &Field::name);
            if (moved != group.type->fields.end()) entry->second.back() = {.field = &*moved, .offset = group.offset};
        }
    }
    return entry->second;
}

const Field* Deserializer::field_for(const SavedType& saved, std::size_t field, const TypeInfo& type) {
    return field_targets(saved, type)[field].field;
}

void Deserializer::read_fields(ValueReader& in, const SavedType& saved, const TypeInfo& type, void* value) {
    const Location outer = location_;
    const ScopeGuard leave{[&] { location_ = outer; }};
    const std::vector<Target>& targets = field_targets(saved, type);
    for (std::size_t i = 0; i < targets.size(); ++i) {
        const SavedField& from = saved.fields[i];
        location_ = {&type, from.name, outer.converted || is_old_field(type, from.name)};
        if (const Field* field = targets[i].field) {
            read(in, from.type, *field->type, advanced(value, targets[i].offset + field->offset));
        } else {
            in.skip(from.type);
            if (&type != old_form_ && !targets[i].dropped) lose_field("there is no such field any more");
        }
    }
    if (after_read) after_read(type, value);
}

void Deserializer::read_array(ValueReader& in, const SavedType& saved, const TypeInfo& type, void* value) {
    const std::size_t count = in.count(saved);
    const TypeInfo& element = *type.element;
    if (count == type.length && is_same_number(in.schema()[saved.element], element) && count > 0) {
        std::memcpy(value, in.take(count * element.size).data(), count * element.size);
        return;
    }
    if (in.schema().fixed_size(saved.element) == 0) in.allow(std::min(count, type.length));
    for (std::size_t i = 0; i < count; ++i) {
        i < type.length ? void(read(in, saved.element, element, advanced(value, i * element.size)))
                        : void(in.skip(saved.element));
    }
    if (count > type.length) lose_field(fmt::format("only {} of its saved entries fit", type.length));
}

void Deserializer::read_entries(ValueReader& in, const SavedType& saved, const TypeInfo& type, void* value) {
    const std::size_t count = in.count(saved);
    const TypeInfo& element = *type.element;
    const bool takes_bytes = in.schema().fixed_size(saved.element) != 0;
    use_memory(std::uint64_t{count} *
               (memory_of(element) + (type.key ? memory_of(*type.key) : 0) + (takes_bytes ? 0 : free_memory)));
    if (!takes_bytes) in.allow(count);
    type.clear(value);
    if (type.resize && count > 0 && is_same_number(in.schema()[saved.element], element)) {
        const ByteView bytes = in.take(count * element.size);
        std::memcpy(type.resize(value, count), bytes.data(), bytes.size());
        return;
    }
    // An entry that is left at its default would pass for something that the player never had.
    struct LeftOut {};
    std::size_t appended = 0;
    for (std::size_t i = 0; i < count; ++i) {
        try {
            type.append(value, [&](void* key, void* entry) {
                const bool has_key = !key || read(in, saved.key, *type.key, key);
                const bool has_value = read(in, saved.element, element, entry) || is_arithmetic(element.kind);
                if (!has_key || !has_value) throw LeftOut{};
            });
            ++appended;
        } catch (const LeftOut&) {
            in.spend(64);
        }
    }
    if (type.count(value) != appended) lose_field("some of its saved entries now have the same key");
}

const std::vector<Deserializer::Target>& Deserializer::choice_targets(const Schema& schema, const SavedType& saved,
                                                                      const TypeInfo& type) {
    const auto [entry, is_new] = targets_.try_emplace({&saved, type.index});
    std::vector<Target>& targets = entry->second;
    if (!is_new) return targets;
    // A choice is one byte.
    targets.resize(std::min<std::size_t>(saved.fields.size(), 256));
    const auto name_of = [&](std::size_t i) -> const std::string& { return schema[saved.fields[i].type].name; };
    const auto is_free = [&](const Field& one) { return std::ranges::count(targets, &one, &Target::field) == 0; };
    const auto has = [&](std::string_view name) { return schema.has(name); };
    for (std::size_t i = 0; i < targets.size(); ++i) {
        const Rename* rename = renames.type(name_of(i), has);
        const auto choice = std::ranges::find_if(type.fields, [&](const Field& one) {
            return rename ? one.type == rename->type : one.type->name == name_of(i) && is_free(one);
        });
        targets[i] = {choice != type.fields.end() ? &*choice : nullptr, rename && !rename->type};
    }
    // A type that has moved to another namespace is known by its short name, where that leaves no doubt.
    for (std::size_t i = 0; i < targets.size(); ++i) {
        if (targets[i].field || targets[i].dropped) continue;
        const std::string name = without_scopes(name_of(i));
        const auto fits = [&](const Field& one) { return one.type->short_name == name; };
        const auto is_alike = [&](const SavedField& one) { return without_scopes(schema[one.type].name) == name; };
        if (std::ranges::count_if(type.fields, fits) == 1 && std::ranges::count_if(saved.fields, is_alike) == 1)
            targets[i].field = &*std::ranges::find_if(type.fields, fits);
    }
    return targets;
}

bool Deserializer::read_choice(ValueReader& in, const SavedType& saved, const TypeInfo& type, void* value) {
    const std::size_t chosen = in.choice(saved);
    const SavedField& from = saved.fields[chosen];
    const Target target = choice_targets(in.schema(), saved, type)[chosen];
    if (!target.field) {
        in.skip(from.type);
        return !target.dropped && lose_field(fmt::format("it can no longer be a {}", from.name));
    }
    const auto index = static_cast<std::size_t>(target.field - type.fields.data());
    return read(in, from.type, *target.field->type, type.choose(value, index));
}

bool Deserializer::applies(const Conversion& conversion, const TypeInfo& type) const {
    return conversion.type == &type && conversion.version > version_;
}

bool Deserializer::is_old_field(const TypeInfo& type, std::string_view name) const {
    return std::ranges::any_of(conversions_, [&](const Conversion& conversion) {
        return applies(conversion, type) && conversion.old &&
               std::ranges::count(conversion.old->fields, name, &Field::name) > 0;
    });
}

std::optional<const TypeInfo*> Deserializer::type_for(const Schema& schema, const std::string& name) {
    if (const Rename* rename = renames.type(name, [&](std::string_view other) { return schema.has(other); }))
        return rename->type;
    const bool exists = std::ranges::count(all_types(), name, &TypeInfo::name) > 0;
    const TypeInfo* type = exists ? find_type(name) : nullptr;
    return type && type->construct ? std::optional{type} : std::nullopt;
}

void Deserializer::use_memory(std::uint64_t bytes) {
    memory_used += bytes;
    if (memory_used > max_memory)
        fail("its lists take more than {} MB in memory, which is the limit", max_memory >> 20);
}

void Deserializer::add_loss(std::string message) {
    constexpr std::size_t max_losses = 1000;
    if (losses_.size() < max_losses && known_losses_.insert(message).second) losses_.push_back(std::move(message));
}

bool Deserializer::lose_field(std::string_view what) {
    if (location_.converted) return false;
    add_loss(fmt::format("{}{}{} was not loaded: {}", location_.owner->short_name, location_.field.empty() ? "" : ".",
                         location_.field, what));
    return false;
}

} // namespace reprise::detail
