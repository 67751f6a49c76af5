#include "platform/user_data.hpp"

namespace reprise {

std::filesystem::path make_player_folder(const std::string& name) {
    const std::filesystem::path folder = std::filesystem::path{"/player"} / name;
    std::filesystem::create_directories(folder);
    return folder;
}

} // namespace reprise
