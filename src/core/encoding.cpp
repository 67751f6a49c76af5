#include "core/encoding.hpp"
#include "core/non_copyable.hpp"

#include "core/fail.hpp"
#include "core/nan_scan.hpp"
#include "core/type_registry.hpp"
#include "core/values.hpp"

#include <reprise/core/hash.hpp>

#include <xxhash.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

namespace reprise::detail {
namespace {

std::size_t flat_size(const TypeInfo& type) {
    std::size_t size = 0;
    for (const ByteRun& run : type.runs) size += run.size;
    return size;
}

/// Whether a value's memory is its encoding. A `std::tuple` may have no padding, and yet lie in another order.
bool is_one_run(const TypeInfo& type) { return type.runs.size() == 1 && type.runs.front().size == type.size; }

/// Copies `size` bytes `count` times, stepping on by a stride on each side. Most runs are too short to be worth a call.
REPRISE_INLINE void copy_runs(void* to, const void* from, std::size_t size, std::size_t count = 1,
                              std::size_t to_stride = 0, std::size_t from_stride = 0) {
    const auto each = [&](auto copy) {
        for (std::size_t i = 0; i < count; ++i) copy(advanced(to, i * to_stride), advanced(from, i * from_stride));
    };
    if (size > 64) return each([&](void* a, const void* b) { std::memcpy(a, b, size); });
    if (size >= 32) return each([&](void* a, const void* b) { copy_ends<32>(a, b, size); });
    if (size >= 16) return each([&](void* a, const void* b) { copy_ends<16>(a, b, size); });
    if (size >= 8) return each([&](void* a, const void* b) { copy_ends<8>(a, b, size); });
    if (size >= 4) return each([&](void* a, const void* b) { copy_ends<4>(a, b, size); });
    if (size >= 2) return each([&](void* a, const void* b) { copy_ends<2>(a, b, size); });
    if (size == 1) each([&](void* a, const void* b) { std::memcpy(a, b, 1); });
}

/// The type of an optional's or a variant's choice; null if that holds nothing.
const TypeInfo* type_of_choice(const TypeInfo& type, std::size_t choice) {
    if (type.kind == Kind::optional) return choice == 0 ? nullptr : type.element;
    if (choice >= type.fields.size()) fail("a {} holds none of its choices", type.short_name);
    return type.fields[choice].type;
}

/// Calls `part(type, at)` for each piece of `count` values that is not flat, and `bytes(at, size)` for the segments of
/// plain bytes between them.
template <class Void, class Part, class Plain>
void each_piece(const TypeInfo& type, Void* first, std::size_t count, Part part, Plain bytes) {
    if (type.kind != Kind::structure) {
        for (std::size_t i = 0; i < count; ++i) part(type, advanced(first, i * type.size));
        return;
    }
    const std::span<const Segment> segments = segments_of(type);
    for (std::size_t i = 0; i < count; ++i) {
        for (const Segment& segment : segments) {
            Void* at = advanced(first, i * type.size + segment.offset);
            segment.type ? part(*segment.type, at) : bytes(at, segment.size);
        }
    }
}

class ValueEncoder : NonCopyable {
public:
    /// How it writes a `Shared`: whole, or as its hash. With `parts`, it also lists it there.
    explicit ValueEncoder(Bytes& out) : out_(out), start_(out.size()), end_(start_) {}
    ValueEncoder(Bytes& out, std::vector<SharedPart>* parts) : ValueEncoder(out) {
        by_hash_ = true;
        parts_ = parts;
    }
    ~ValueEncoder() { out_.resize(end_); }

    void values(const TypeInfo& type, const void* first, std::size_t count) {
        if (count == 0) return;
        if (may_hold_nan(type, first, count)) return values_with_nans(type, first, count);
        if (is_one_run(type)) return put(first, type.size * count);
        if (type.flat) return flat_values(type, first, count);
        each_piece(
            type, first, count, [this](const TypeInfo& part, const void* at) { parts(part, at); },
            [this](const void* at, std::size_t size) { put(at, size); });
    }

    /// Uses the room after what it has written, and leaves no bytes there.
    std::uint64_t hash(const TypeInfo& type, const void* value) {
        const std::size_t start = end_;
        std::vector<SharedPart>* const parts = std::exchange(parts_, nullptr);
        values(type, value, 1);
        parts_ = parts;
        return hash_bytes({out_.data() + start, std::exchange(end_, start) - start});
    }

private:
    /// Processors give a NaN different signs and payloads.
    REPRISE_NOINLINE void values_with_nans(const TypeInfo& type, const void* first, std::size_t count) {
        for (std::size_t i = 0; i < count; ++i) {
            const void* const value = advanced(first, i * type.size);
            if (type.kind == Kind::real) {
                type.size == sizeof(float) ? put_real<float>(value) : put_real<double>(value);
            } else {
                each_part(type, value, [this](const TypeInfo& part, const void* at) { values(part, at, 1); });
            }
        }
    }

    /// An integer that is narrower here than elsewhere.
    REPRISE_NOINLINE void widened(const TypeInfo& type, const void* value) {
        const std::int64_t number = get_integer(type, value);
        std::memcpy(room(type.width), &number, type.width);
    }

    template <class Real>
    void put_real(const void* value) {
        Real real = 0;
        std::memcpy(&real, value, sizeof real);
        if (std::isnan(real)) real = std::numeric_limits<Real>::quiet_NaN();
        std::memcpy(room(sizeof real), &real, sizeof real);
    }

    void shared(const TypeInfo& type, const AnyShared& value) {
        const SharedValue& node = value.node ? *value.node : type.default_node();
        std::uint64_t known = node.hash.load(std::memory_order_relaxed);
        if (known == 0) {
            known = hash(*type.element, node.value);
            node.hash.store(known, std::memory_order_relaxed);
        }
        std::memcpy(room(sizeof known), &known, sizeof known);
        if (parts_) parts_->push_back({value, &type});
    }

    std::uint8_t* room(std::size_t size) {
        if (out_.size() - end_ < size) grow(size);
        return out_.data() + std::exchange(end_, end_ + size);
    }

    /// The room ahead is filled with zeros, so it takes only a little more than it needs.
    REPRISE_NOINLINE void grow(std::size_t size) {
        const std::size_t needed = end_ + size, ample = needed + std::min<std::size_t>(end_ - start_, 2048);
        out_.resize(needed <= out_.capacity() ? std::min(ample, out_.capacity()) : ample);
    }

    void put(const void* bytes, std::size_t size) {
        if (size < 256 || out_.size() - end_ >= size) return copy_runs(room(size), bytes, size);
        out_.resize(end_);
        out_.insert(out_.end(), static_cast<const std::uint8_t*>(bytes),
                    static_cast<const std::uint8_t*>(bytes) + size);
        end_ += size;
    }

    void put_count(std::size_t count) {
        if (count > UINT32_MAX) fail("a list or text in the state has {} entries; the most is {}", count, UINT32_MAX);
        const auto narrow = static_cast<std::uint32_t>(count);
        std::memcpy(room(sizeof narrow), &narrow, sizeof narrow);
    }

    void flat_values(const TypeInfo& type, const void* first, std::size_t count) {
        const std::size_t size = flat_size(type);
        std::uint8_t* to = room(size * count);
        for (const ByteRun& run : type.runs) {
            copy_runs(to, advanced(first, run.offset), run.size, count, size, type.size);
            to += run.size;
        }
    }

    void parts(const TypeInfo& type, const void* value) {
        if (++depth_ > max_state_depth) fail_too_deep(type);
        parts_of(type, value);
        --depth_;
    }

    void parts_of(const TypeInfo& type, const void* value) {
        const auto entry = [&](const void* key, const void* held) {
            if (key) values(*type.key, key, 1);
            values(*type.element, held, 1);
        };
        switch (type.kind) {
        case Kind::signed_integer:
        case Kind::unsigned_integer:
        case Kind::enumeration: return widened(type, value);
        case Kind::text: {
            const std::string_view text = type.get_text(value);
            put_count(text.size());
            return put(text.data(), text.size());
        }
        case Kind::array: return values(*type.element, value, type.length);
        case Kind::list:
        case Kind::map:
            put_count(type.count(value));
            if (type.data) return values(*type.element, type.data(value), type.count(value));
            return type.each(value, entry);
        case Kind::proxy:
            if (by_hash_ && type.default_node) return shared(type, as<AnyShared>(value));
            if (by_hash_ && !parts_ && type.unhashed) return;
            if (parts_ && &type == &type_of<Encoded>()) {
                parts_->insert(parts_->end(), as<Encoded>(value).parts.begin(), as<Encoded>(value).parts.end());
            }
            return type.each(value, entry);
        case Kind::optional:
        case Kind::variant: {
            const std::size_t choice = type.choice(value);
            *room(1) = static_cast<std::uint8_t>(choice);
            if (const TypeInfo* held = type_of_choice(type, choice)) values(*held, type.chosen(value), 1);
            return;
        }
        default: return;
        }
    }

    Bytes& out_;
    std::size_t start_, end_;
    int depth_ = 0;
    bool by_hash_ = false;
    std::vector<SharedPart>* parts_ = nullptr; ///< null while it hashes
};

class ValueDecoder {
public:
    /// With `parts`, each `Shared` is taken from there.
    ValueDecoder(std::span<const std::uint8_t>& in, std::span<const SharedPart>* parts) : in_(in), parts_(parts) {}

    void values(const TypeInfo& type, void* first, std::size_t count) {
        if (count == 0) return;
        if (type.flat) return flat_values(type, first, count);
        each_piece(
            type, first, count, [this](const TypeInfo& part, void* at) { parts(part, at); },
            [this](void* at, std::size_t size) { copy_runs(at, take(size), size); });
    }

private:
    const std::uint8_t* take(std::size_t size) {
        if (size > in_.size()) fail("the state's bytes end too soon");
        return std::exchange(in_, in_.subspan(size)).data();
    }

    std::size_t take_count() {
        std::uint32_t count = 0;
        std::memcpy(&count, take(sizeof count), sizeof count);
        return count;
    }

    void shared(AnyShared& value) {
        take(sizeof(std::uint64_t));
        if (parts_->empty()) fail("the state's shared parts end too soon");
        value = std::exchange(*parts_, parts_->subspan(1)).front().shared;
    }

    void flat_values(const TypeInfo& type, void* first, std::size_t count) {
        const std::size_t size = flat_size(type);
        const std::uint8_t* from = take(size * count);
        if (is_one_run(type)) return copy_runs(first, from, size * count);
        for (const ByteRun& run : type.runs) {
            copy_runs(advanced(first, run.offset), from, run.size, count, type.size, size);
            from += run.size;
        }
    }

    void parts(const TypeInfo& type, void* value) {
        const auto entry = [&](void* key, void* held) {
            if (key) values(*type.key, key, 1);
            values(*type.element, held, 1);
        };
        switch (type.kind) {
        case Kind::signed_integer:
        case Kind::unsigned_integer:
        case Kind::enumeration: return copy_runs(value, take(type.width), type.size);
        case Kind::text: {
            const std::size_t size = take_count();
            return type.set_text(value, {reinterpret_cast<const char*>(take(size)), size});
        }
        case Kind::array: return values(*type.element, value, type.length);
        case Kind::list:
        case Kind::map: {
            const std::size_t count = take_count();
            type.clear(value);
            if (type.resize) return values(*type.element, type.resize(value, count), count);
            for (std::size_t i = 0; i < count; ++i) type.append(value, entry);
            return;
        }
        case Kind::proxy:
            if (parts_ && type.default_node) return shared(as<AnyShared>(value));
            return (type.restore ? type.restore : type.append)(value, entry);
        case Kind::optional:
        case Kind::variant: {
            const std::size_t choice = *take(1);
            const TypeInfo* held = type_of_choice(type, choice);
            void* chosen = type.choose(value, choice);
            if (held) values(*held, chosen, 1);
            return;
        }
        default: return;
        }
    }

    std::span<const std::uint8_t>& in_;
    std::span<const SharedPart>* parts_;
};

} // namespace

void encode(const TypeInfo& type, const void* values, std::size_t count, Bytes& out) {
    ValueEncoder{out}.values(type, values, count);
}

void decode(const TypeInfo& type, void* values, std::size_t count, std::span<const std::uint8_t>& in) {
    ValueDecoder{in, nullptr}.values(type, values, count);
}

void encode(const TypeInfo& type, const void* values, std::size_t count, Encoded& out) {
    ValueEncoder{out.bytes, &out.parts}.values(type, values, count);
}

void decode(const TypeInfo& type, void* values, std::size_t count, EncodedView& in) {
    ValueDecoder{in.bytes, &in.parts}.values(type, values, count);
}

std::uint64_t hash_value(const TypeInfo& type, const void* value, Bytes& scratch) {
    return ValueEncoder{scratch, nullptr}.hash(type, value);
}

std::uint64_t hash_bytes(std::span<const std::uint8_t> bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

std::uint64_t stable_hash(const TypeInfo& type, const void* value) {
    Bytes scratch;
    return hash_value(type, value, scratch);
}

} // namespace reprise::detail

std::uint64_t reprise::stable_hash(std::string_view text) { return XXH3_64bits(text.data(), text.size()); }
