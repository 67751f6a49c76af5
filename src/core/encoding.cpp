#include "core/encoding.hpp"

#include "core/fail.hpp"
#include "core/values.hpp"

#include <xxhash.h>

namespace reprise::detail {
namespace {

using Input = std::span<const std::uint8_t>;

std::size_t flat_size(const TypeInfo& type) {
    std::size_t size = 0;
    for (const ByteRun& run : type.runs) size += run.size;
    return size;
}

void put(Bytes& out, const void* bytes, std::size_t size) {
    const auto* first = static_cast<const std::uint8_t*>(bytes);
    out.insert(out.end(), first, first + size);
}

void put_count(Bytes& out, std::size_t count) {
    if (count > UINT32_MAX) fail("a list or text in the state has {} entries; the most is {}", count, UINT32_MAX);
    const auto narrow = static_cast<std::uint32_t>(count);
    put(out, &narrow, sizeof narrow);
}

const std::uint8_t* take(Input& in, std::size_t size) {
    if (size > in.size()) fail("the state's bytes end too soon");
    const std::uint8_t* bytes = in.data();
    in = in.subspan(size);
    return bytes;
}

std::size_t take_count(Input& in) {
    std::uint32_t count = 0;
    std::memcpy(&count, take(in, sizeof count), sizeof count);
    return count;
}

void encode_flat(const TypeInfo& type, const void* values, std::size_t count, Bytes& out) {
    const std::size_t size = flat_size(type);
    if (size == type.size) return put(out, values, size * count);
    std::size_t end = out.size();
    out.resize(end + size * count);
    for (std::size_t i = 0; i < count; ++i) {
        for (const ByteRun& run : type.runs) {
            std::memcpy(&out[end], advanced(values, i * type.size + run.offset), run.size);
            end += run.size;
        }
    }
}

void decode_flat(const TypeInfo& type, void* values, std::size_t count, Input& in) {
    const std::size_t size = flat_size(type);
    const std::uint8_t* bytes = take(in, size * count);
    if (size == type.size && count > 0) {
        std::memcpy(values, bytes, size * count);
        return;
    }
    for (std::size_t i = 0; i < count; ++i) {
        for (const ByteRun& run : type.runs) {
            std::memcpy(advanced(values, i * type.size + run.offset), bytes, run.size);
            bytes += run.size;
        }
    }
}

/// The type of an optional's or a variant's choice; null if that holds nothing.
const TypeInfo* type_of_choice(const TypeInfo& type, std::size_t choice) {
    if (type.kind == Kind::optional) return choice == 0 ? nullptr : type.element;
    if (choice >= type.fields.size()) fail("a {} holds none of its choices", type.short_name);
    return type.fields[choice].type;
}

void encode_parts(const TypeInfo& type, const void* value, Bytes& out) {
    const auto encode_entry = [&](const void* key, const void* entry) {
        if (key) encode(*type.key, key, 1, out);
        encode(*type.element, entry, 1, out);
    };
    switch (type.kind) {
    case Kind::text: {
        const std::string_view text = type.get_text(value);
        put_count(out, text.size());
        return put(out, text.data(), text.size());
    }
    case Kind::structure:
        for (const Field& field : type.fields) encode(*field.type, advanced(value, field.offset), 1, out);
        return;
    case Kind::array: return encode(*type.element, value, type.length, out);
    case Kind::list:
    case Kind::map:
        put_count(out, type.count(value));
        if (type.data) return encode(*type.element, type.data(value), type.count(value), out);
        return type.each(value, encode_entry);
    case Kind::proxy: return type.each(value, encode_entry);
    case Kind::optional:
    case Kind::variant:
        out.push_back(static_cast<std::uint8_t>(type.choice(value)));
        if (const TypeInfo* held = type_of_choice(type, out.back())) encode(*held, type.chosen(value), 1, out);
        return;
    default: return;
    }
}

void decode_parts(const TypeInfo& type, void* value, Input& in) {
    const auto decode_entry = [&](void* key, void* entry) {
        if (key) decode(*type.key, key, 1, in);
        decode(*type.element, entry, 1, in);
    };
    switch (type.kind) {
    case Kind::text: {
        const std::size_t size = take_count(in);
        return type.set_text(value, {reinterpret_cast<const char*>(take(in, size)), size});
    }
    case Kind::structure:
        for (const Field& field : type.fields) decode(*field.type, advanced(value, field.offset), 1, in);
        return;
    case Kind::array: return decode(*type.element, value, type.length, in);
    case Kind::list:
    case Kind::map: {
        const std::size_t count = take_count(in);
        type.clear(value);
        if (type.resize) return decode(*type.element, type.resize(value, count), count, in);
        for (std::size_t i = 0; i < count; ++i) type.append(value, decode_entry);
        return;
    }
    case Kind::proxy: return type.append(value, decode_entry);
    case Kind::optional:
    case Kind::variant: {
        const std::size_t choice = *take(in, 1);
        const TypeInfo* held = type_of_choice(type, choice);
        void* chosen = type.choose(value, choice);
        if (held) decode(*held, chosen, 1, in);
        return;
    }
    default: return;
    }
}

} // namespace

void encode(const TypeInfo& type, const void* values, std::size_t count, Bytes& out) {
    if (type.flat) return encode_flat(type, values, count, out);
    for (std::size_t i = 0; i < count; ++i) encode_parts(type, advanced(values, i * type.size), out);
}

void decode(const TypeInfo& type, void* values, std::size_t count, Input& in) {
    if (type.flat) return decode_flat(type, values, count, in);
    for (std::size_t i = 0; i < count; ++i) decode_parts(type, advanced(values, i * type.size), in);
}

std::uint64_t hash_bytes(Input bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

} // namespace reprise::detail
