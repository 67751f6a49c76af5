#include "core/values.hpp"

#include "core/fail.hpp"

#include <bit>
#include <utility>
#include <vector>

namespace reprise::detail {
namespace {

void move_deep_parts(const TypeInfo& type, const void* value, int levels, std::vector<AnyValue>& moved) {
    each_part(type, value, [&](const TypeInfo& part, const void* at) {
        if (!part.recursive) return;
        if (levels > 0 || !part.move_construct) return move_deep_parts(part, at, levels - 1, moved);
        // It is about to be destroyed, so even a set's key may be moved from.
        moved.emplace_back(part, const_cast<void*>(at));
    });
}

} // namespace

static_assert(std::endian::native == std::endian::little, "reprise: integers are read by their low bytes");

std::int64_t get_integer(const TypeInfo& type, const void* value) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, value, type.size);
    // `SIZE_MAX` and `npos` stand for "none", whatever the width of a `size_t`.
    if (type.kind == Kind::unsigned_integer && type.width == 8 && bits == SIZE_MAX) return -1;
    const Kind kind = type.kind == Kind::enumeration ? type.element->kind : type.kind;
    // Windows' `wchar_t` is described as a signed 32 bits, and holds an unsigned 16.
    if (kind != Kind::signed_integer || (type.size == 2 && type.width == 4)) return static_cast<std::int64_t>(bits);
    const std::size_t unused = 64 - 8 * type.size;
    return static_cast<std::int64_t>(bits << unused) >> unused;
}

void set_integer(const TypeInfo& type, void* value, std::int64_t number) { std::memcpy(value, &number, type.size); }

void each_part(const TypeInfo& type, const void* value, FunctionRef<void(const TypeInfo&, const void*)> visit) {
    switch (type.kind) {
    case Kind::structure:
        for (const Field& field : type.fields) visit(*field.type, advanced(value, field.offset));
        return;
    case Kind::array:
        for (std::size_t i = 0; i < type.length; ++i) visit(*type.element, advanced(value, i * type.element->size));
        return;
    case Kind::list:
    case Kind::map:
        return type.each(value, [&](const void* key, const void* entry) {
            if (key) visit(*type.key, key);
            visit(*type.element, entry);
        });
    case Kind::optional:
        if (type.choice(value) == 1) visit(*type.element, type.chosen(value));
        return;
    case Kind::variant:
        if (const std::size_t choice = type.choice(value); choice < type.fields.size())
            visit(*type.fields[choice].type, type.chosen(value));
        return;
    default: return;
    }
}

void fail_too_deep(const TypeInfo& type) {
    fail("the state is more than {} containers deep, at {}; keep such nodes in a std::vector, and link them by index",
         max_state_depth, type.short_name);
}

void cut_deep_parts(const TypeInfo& type, void* value) {
    constexpr int safe_levels = 256;
    std::vector<AnyValue> moved;
    move_deep_parts(type, value, safe_levels, moved);
    while (!moved.empty()) {
        const AnyValue part = std::move(moved.back());
        moved.pop_back();
        move_deep_parts(part.type(), part.get(), safe_levels, moved);
    }
}

AnyValue::AnyValue(const TypeInfo& type, void* source, std::pmr::memory_resource* memory)
    : type_(&type), value_(memory->allocate(type.size, type.align)), memory_(memory) {
    if (source) {
        move_construct(type, value_, source);
    } else {
        type.construct(value_);
    }
}

AnyValue::AnyValue(AnyValue&& other) noexcept
    : type_(other.type_), value_(std::exchange(other.value_, nullptr)), memory_(other.memory_) {}

AnyValue& AnyValue::operator=(AnyValue&& other) noexcept {
    std::swap(type_, other.type_);
    std::swap(value_, other.value_);
    std::swap(memory_, other.memory_);
    return *this;
}

AnyValue::~AnyValue() {
    if (!value_) return;
    destroy(*type_, value_);
    memory_->deallocate(value_, type_->size, type_->align);
}

} // namespace reprise::detail
