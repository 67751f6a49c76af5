#include "core/values.hpp"

#include <bit>
#include <utility>

namespace reprise::detail {

static_assert(std::endian::native == std::endian::little, "reprise: integers are read by their low bytes");

std::int64_t get_integer(const TypeInfo& type, const void* value) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, value, type.size);
    const Kind kind = type.kind == Kind::enumeration ? type.element->kind : type.kind;
    if (kind != Kind::signed_integer) return static_cast<std::int64_t>(bits);
    const std::size_t unused = 64 - 8 * type.size;
    return static_cast<std::int64_t>(bits << unused) >> unused;
}

void set_integer(const TypeInfo& type, void* value, std::int64_t number) { std::memcpy(value, &number, type.size); }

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
