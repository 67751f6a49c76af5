#include "app/player_folder.hpp"

#include "app/slot_folder.hpp"
#include "app/warn.hpp"
#include "core/internal.hpp"
#include "os/internal.hpp"
#include "platform/internal.hpp"

#include <algorithm>

namespace reprise {
namespace {

/// `title` as the name of one visible folder.
std::string folder_name_for(std::string title) {
    const auto forbidden = [](char character) {
        return static_cast<unsigned char>(character) < ' ' ||
               std::string_view{R"(/\:*?"<>|)"}.find(character) != std::string_view::npos;
    };
    std::ranges::replace_if(title, forbidden, '-');
    if (title.empty() || title.front() == '.') title.insert(0, "_");
    return title;
}

/// As `std::filesystem::copy`, which libc++ builds on streams.
void copy_recursively(const std::filesystem::path& from, const std::filesystem::path& to) {
    namespace fs = std::filesystem;
    if (fs::is_directory(from)) {
        fs::create_directory(to, from);
        for (const fs::directory_entry& entry : fs::directory_iterator{from})
            copy_recursively(entry.path(), to / entry.path().filename());
        return;
    }
    if (!fs::is_regular_file(from))
        throw fs::filesystem_error("copy", from, std::make_error_code(std::errc::invalid_argument));
    OpenFile source{from, OpenFile::Mode::read}, copy{to, OpenFile::Mode::write};
    fs::permissions(to, fs::status(from).permissions());
    std::string block(1 << 16, '\0');
    while (const std::size_t count = source.read(block)) copy.write({block.data(), count});
    copy.close();
    if (const std::error_code error = source.error() ? source.error() : copy.error())
        throw fs::filesystem_error("copy", from, to, error);
}

/// Gives a game that has just gained an id the files that it had under its title. They stay there too, for they may be
/// those of another game with that title, and the patch may be rolled back. Returns the folder to use.
std::filesystem::path inherit_folder(const std::filesystem::path& old, const std::filesystem::path& folder,
                                     const std::string& id) try {
    namespace fs = std::filesystem;
    const FolderLock lock{folder.parent_path()};
    if (old == folder || !fs::is_empty(folder) || !fs::is_directory(old) ||
        SlotFolder{old / "saves"}.has_other_game(id))
        return folder;
    // All or nothing, so that a kill does not leave half of it for good.
    const fs::path copy = folder.parent_path() / ('.' + id + ".tmp");
    fs::remove_all(copy);
    fs::create_directory(copy);
    for (const char* name : {"settings.json", "stored", "saves"}) {
        if (fs::exists(old / name)) copy_recursively(old / name, copy / name);
    }
    // Windows renames nothing over a folder, even an empty one.
    fs::remove(folder);
    fs::rename(copy, folder);
    return folder;
} catch (const std::filesystem::filesystem_error& error) {
    warn("cannot copy {} to {} ({}); this run uses the first", old.string(), folder.string(), error.code().message());
    return old;
}

} // namespace

void check_game_id(const std::string& id) {
    constexpr std::size_t longest = 128;
    if (id.empty() || (id.size() <= longest && folder_name_for(id) == id)) return;
    fail(
        R"(GameOptions::id is "{}"; it names a folder, so it has up to {} bytes, none of /\:*?"<>| and no dot in front)",
        id, longest);
}

std::optional<std::filesystem::path> find_player_folder(const Game& game, const RunOptions& options) {
    if (!options.user_dir.empty()) {
        std::error_code trouble;
        std::filesystem::create_directories(options.user_dir, trouble);
        if (trouble) fail("--user-dir {}: cannot make the folder: {}", options.user_dir, trouble.message());
        return options.user_dir;
    }
    if (options.headless) return std::nullopt;
    try {
        const std::string &id = game.options().id, by_title = unreserved_name(folder_name_for(options.title));
        const std::filesystem::path folder =
            (make_player_folder(id.empty() ? by_title : unreserved_name(id), by_title) / "").parent_path();
        return id.empty() ? folder : inherit_folder(folder.parent_path() / by_title, folder, id);
    } catch (const std::runtime_error& error) {
        const std::string message = fmt::format("{}; nothing will be kept from this run", error.what());
        warn("{}", message);
        show_if_errors_unseen(options.title, message);
        return std::nullopt;
    }
}

} // namespace reprise
