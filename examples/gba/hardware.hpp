#pragma once

// The few registers of the Game Boy Advance that the example uses.

#include <cstdint>

namespace gba::hardware {

template <class T = std::uint16_t>
volatile T* at(std::uintptr_t address) {
    return reinterpret_cast<volatile T*>(address); // NOLINT(performance-no-int-to-ptr): memory-mapped
}

constexpr std::uintptr_t display_control = 0x04000000;
constexpr std::uintptr_t scan_line = 0x04000006;
constexpr std::uintptr_t background_control = 0x04000008;
constexpr std::uintptr_t timers = 0x04000100; ///< Four, each a count and a control.
constexpr std::uintptr_t keys = 0x04000130;   ///< A bit is 0 while its key is held.
constexpr std::uintptr_t wait_states = 0x04000204;
constexpr std::uintptr_t background_palette = 0x05000000;
constexpr std::uintptr_t sprite_palette = 0x05000200;
constexpr std::uintptr_t background_tiles = 0x06000000;
constexpr std::uintptr_t background_map = 0x0600f800;
constexpr std::uintptr_t sprite_tiles = 0x06010000;
constexpr std::uintptr_t sprites = 0x07000000;

constexpr unsigned select_key = 1 << 2;
constexpr unsigned first_direction_key = 4; ///< The bit of right; left, up and down follow.

} // namespace gba::hardware
