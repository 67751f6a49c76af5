// Before version 13, libstdc++ makes a `std::filesystem::path` from a string by `mbrtowc`, though it makes UTF-8 from a
// path. And msvcrt.dll has no UTF-8 locale. So the linker sends those calls here, for the game's own paths too.
#include "os/windows/win32.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <cwchar>

namespace {

/// As its first byte announces it, within `size`.
int length_of_code_point(const char* bytes, std::size_t size) {
    const int length = std::max(std::countl_one(static_cast<unsigned char>(*bytes)), 1);
    return static_cast<int>(std::min<std::size_t>(length, size));
}

} // namespace

/// A code point beyond 16 bits takes two calls: the first leaves its last byte unread, and its second half in `state`.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" std::size_t __wrap_mbrtowc(wchar_t* unit, const char* bytes, std::size_t size, std::mbstate_t* state) {
    static std::mbstate_t own_state{};
    if (!state) state = &own_state;
    if (bytes && size == 0) return static_cast<std::size_t>(-2);
    wchar_t units[2]{};
    std::memcpy(&units[0], state, sizeof(wchar_t));

    std::size_t taken = bytes && units[0] != 0 ? 1 : 0;
    if (bytes && units[0] == 0 && *bytes != 0) {
        const int length = length_of_code_point(bytes, size);
        const int count = MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, bytes, length, units, 2);
        if (count == 0) units[0] = L'\uFFFD';
        taken = count == 0 ? 1 : length - (count - 1);
    }
    std::memcpy(state, &units[1], sizeof(wchar_t));
    if (bytes && unit) *unit = units[0];
    return taken;
}
