#include "platform/system.hpp"

#include "core/fail.hpp"

#include <SDL.h>

#include <memory>

namespace reprise {

std::filesystem::path program_file() { return std::filesystem::read_symlink("/proc/self/exe"); }

std::filesystem::path make_player_folder(const std::string& name) {
    const std::unique_ptr<char, decltype(&SDL_free)> folder{SDL_GetPrefPath("reprise", name.c_str()), &SDL_free};
    if (!folder) fail("cannot make the player's folder ({})", SDL_GetError());
    return folder.get();
}

} // namespace reprise
