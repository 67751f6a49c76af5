#include "platform/user_data.hpp"

#include "core/internal.hpp"
#include "os/internal.hpp"

#include <SDL.h>

#include <memory>

namespace reprise {

std::filesystem::path make_player_folder(const std::string& name, const std::string&) {
    // SDL would take an empty one for the root folder.
    drop_empty_variable("XDG_DATA_HOME");
    const std::unique_ptr<char, decltype(&SDL_free)> folder{SDL_GetPrefPath("reprise", name.c_str()), &SDL_free};
    if (!folder) fail("cannot make the player's folder ({})", SDL_GetError());
    return folder.get();
}

std::unique_ptr<FolderMirror> mirror_of(const std::filesystem::path&) { return nullptr; }

void answer_file_requests(FileRequests&) {}
void stop_file_requests(FileRequests&) {}

} // namespace reprise
