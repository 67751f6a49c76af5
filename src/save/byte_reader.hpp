#pragma once

#include "core/internal.hpp"

#include <reprise/core/error.hpp>

#include <cstring>
#include <string_view>

namespace reprise::detail {

using ByteView = std::span<const std::uint8_t>;

inline ByteView bytes_of(std::string_view text) {
    return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}
inline std::string_view text_of(ByteView bytes) { return {reinterpret_cast<const char*>(bytes.data()), bytes.size()}; }

inline void append_bytes(Bytes& out, ByteView bytes) { out.insert(out.end(), bytes.begin(), bytes.end()); }

template <class Number>
void append_number(Bytes& out, Number number) {
    append_bytes(out, {reinterpret_cast<const std::uint8_t*>(&number), sizeof number});
}

/// What a `ByteReader` throws at the end of its bytes.
struct EndOfBytes : Error {
    EndOfBytes() : Error("it is damaged: its data ends too soon") {}
};

/// Reads untrusted bytes from the front, with bounds checks.
class ByteReader {
public:
    explicit ByteReader(ByteView bytes) : rest_(bytes) {}

    ByteView rest() const { return rest_; }
    /// What was taken since `rest()` was `earlier`.
    ByteView since(ByteView earlier) const { return earlier.first(earlier.size() - rest_.size()); }

    ByteView take(std::uint64_t size) {
        if (size > rest_.size()) throw EndOfBytes{};
        const ByteView taken = rest_.first(size);
        rest_ = rest_.subspan(size);
        return taken;
    }

    template <class Number>
    Number number() {
        Number value{};
        std::memcpy(&value, take(sizeof value).data(), sizeof value);
        return value;
    }

private:
    ByteView rest_;
};

} // namespace reprise::detail
