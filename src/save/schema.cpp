#include "save/schema.hpp"

#include "core/internal.hpp"

#include <algorithm>
#include <bit>

namespace reprise::detail {
namespace {

constexpr std::uint64_t size_unknown = UINT64_MAX, size_varies = UINT64_MAX - 1;

bool is_number(Kind kind) { return kind < Kind::text; }

} // namespace

Schema::Schema(std::vector<SavedType> types) : types_(std::move(types)), sizes_(types_.size(), size_unknown) {
    for (const SavedType& type : types_) check(type);
    for (TypeNumber number = 0; number < types_.size(); ++number) {
        measure(number, 0);
        by_name_.emplace(types_[number].name, number);
    }
}

void Schema::check(const SavedType& type) const {
    const auto exists = [&](TypeNumber number) { return number < types_.size(); };
    const auto is_valid = [&] {
        if (type.kind > Kind::cache || !exists(type.key) || !exists(type.element)) return false;
        if (!std::ranges::all_of(type.fields, exists, &SavedField::type)) return false;
        switch (type.kind) {
        case Kind::boolean: return type.size == 1;
        case Kind::real: return type.size == 4 || type.size == 8;
        case Kind::asset: return type.size == 8;
        case Kind::proxy: return type.size == 0 || type.size == 8;
        case Kind::enumeration: return types_[type.element].kind < Kind::real && types_[type.element].size == type.size;
        default: return !is_number(type.kind) || (std::has_single_bit(type.size) && type.size <= 8);
        }
    };
    if (!is_valid()) fail("it is damaged: its description of the type \"{}\" makes no sense", type.name);
}

std::uint64_t Schema::measure(TypeNumber number, int depth) {
    if (sizes_[number] != size_unknown) return sizes_[number];
    const SavedType& type = types_[number];
    if (depth > max_depth) fail("it is damaged: its type \"{}\" holds itself", type.name);
    const auto times = [&](TypeNumber part, std::uint64_t count) {
        const std::uint64_t one = measure(part, depth + 1);
        return one > UINT32_MAX || one * count > UINT32_MAX ? size_varies : one * count;
    };
    std::uint64_t size = is_number(type.kind) ? type.size : size_varies;
    if (type.kind == Kind::array) size = times(type.element, type.size);
    if (type.kind == Kind::proxy) size = type.is_reference() ? type.size : times(type.element, 1);
    if (type.kind == Kind::cache || type.kind == Kind::structure) size = 0;
    for (std::size_t i = 0; type.kind == Kind::structure && i < type.fields.size(); ++i) {
        const std::uint64_t part = times(type.fields[i].type, 1);
        size = size == size_varies || part == size_varies ? size_varies : size + part;
    }
    return sizes_[number] = size;
}

TypeNumber Schema::add(const TypeInfo& type) {
    const auto first_new = static_cast<TypeNumber>(types_.size());
    const TypeNumber number = describe(type);
    sizes_.resize(types_.size(), size_unknown);
    for (TypeNumber added = first_new; added < types_.size(); ++added) measure(added, 0);
    return number;
}

TypeNumber Schema::describe(const TypeInfo& type) {
    const auto [entry, is_new] = added_.emplace(type.index, static_cast<TypeNumber>(types_.size()));
    const TypeNumber number = entry->second;
    if (!is_new) return number;
    types_.emplace_back();
    SavedType saved{.name = std::string{type.name},
                    .kind = type.kind,
                    .size = static_cast<std::uint32_t>(is_number(type.kind) ? type.width : type.length),
                    .key = type.key ? describe(*type.key) : 0,
                    .element = type.element ? describe(*type.element) : 0};
    if (type.default_node) saved.size = sizeof(std::uint64_t);
    for (const Field& field : type.fields) {
        if (type.kind == Kind::structure && field.type->kind == Kind::cache) continue;
        saved.fields.push_back({std::string{field.name}, describe(*field.type)});
    }
    for (const Enumerator& one : type.enumerators) saved.enumerators.push_back({std::string{one.name}, one.value});
    by_name_.emplace(saved.name, number);
    types_[number] = std::move(saved);
    return number;
}

TypeNumber Schema::named(const std::string& name) const {
    const auto found = by_name_.find(name);
    if (found == by_name_.end()) fail("it is damaged: it does not describe the type \"{}\"", name);
    return found->second;
}

std::optional<std::uint64_t> Schema::fixed_size(TypeNumber number) const {
    return sizes_[number] == size_varies ? std::nullopt : std::optional{sizes_[number]};
}

ValueReader::ValueReader(const Schema& schema, ByteView bytes)
    : ByteReader(bytes), schema_(schema), allowance_((1 << 20) + 256 * std::uint64_t{bytes.size()}) {}

ValueReader ValueReader::piece(std::uint64_t key) const {
    const auto found = schema_.pieces->find(key);
    if (found == schema_.pieces->end()) fail("it is damaged: a part of it is missing");
    ValueReader reader{schema_, found->second};
    // A file has many pieces, so each gets a small base allowance.
    reader.allowance_ = 4096 + 256 * std::uint64_t{found->second.size()};
    reader.depth_ = depth_;
    return reader;
}

std::int64_t ValueReader::integer(const SavedType& type) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, take(type.size).data(), type.size);
    const Kind kind = type.kind == Kind::enumeration ? schema_[type.element].kind : type.kind;
    if (kind == Kind::boolean && bits > 1) fail("it is damaged: a bool has the value {}", bits);
    const unsigned spare = kind == Kind::signed_integer ? 64 - 8 * type.size : 0;
    return static_cast<std::int64_t>(bits << spare) >> spare;
}

double ValueReader::real(const SavedType& type) { return type.size == 4 ? number<float>() : number<double>(); }

std::string_view ValueReader::text() { return text_of(take(number<std::uint32_t>())); }

std::size_t ValueReader::count(const SavedType& type) {
    const std::size_t entries = type.kind == Kind::array ? type.size : number<std::uint32_t>();
    if (schema_.fixed_size(type.element) != 0 && entries > rest().size()) throw EndOfBytes{};
    return entries;
}

std::size_t ValueReader::choice(const SavedType& type) {
    const std::size_t chosen = number<std::uint8_t>();
    if (chosen >= (type.kind == Kind::optional ? 2 : type.fields.size())) {
        fail("it is damaged: a {} holds none of its choices", type.name);
    }
    return chosen;
}

ByteView ValueReader::skip(TypeNumber number) {
    const auto nested = nest();
    if (const auto size = schema_.fixed_size(number)) return take(*size);
    const ByteView start = rest();
    const SavedType& type = schema_[number];
    switch (type.kind) {
    case Kind::text: text(); break;
    case Kind::structure:
        for (const SavedField& field : type.fields) skip(field.type);
        break;
    case Kind::optional:
        if (choice(type) == 1) skip(type.element);
        break;
    case Kind::variant: skip(type.fields[choice(type)].type); break;
    case Kind::proxy: skip(type.element); break;
    default:
        const std::size_t entries = count(type);
        if (const auto size = schema_.fixed_size(type.element); size && type.kind != Kind::map) {
            take(*size * entries);
            break;
        }
        for (std::size_t i = 0; i < entries; ++i) {
            if (type.kind == Kind::map) skip(type.key);
            skip(type.element);
        }
    }
    return since(start);
}

void ValueReader::spend(std::uint64_t steps) {
    if (steps > allowance_) fail("it holds far more values than its size can account for");
    allowance_ -= steps;
}

void ValueReader::expect_end() const {
    if (!rest().empty()) fail("it is damaged: {} bytes are left over after a value", rest().size());
}

} // namespace reprise::detail
