#pragma once

#include <filesystem>
#include <memory>
#include <string>

namespace reprise {

/// Makes and returns the folder in which this user keeps the data of the game `name`. Beside it lies the folder of
/// `former_name`, if there is one. Throws an `Error` if it cannot.
std::filesystem::path make_player_folder(const std::string& name, const std::string& former_name);

/// In a browser, the player's folder is in memory, and mirrors a storage that answers only between frames. What other
/// tabs store appears in it by itself, soon after. Call a `store` function after each write, before the frame ends.
class FolderMirror {
public:
    virtual ~FolderMirror() = default;

    /// Begins to store the files that have changed, each slot's or value's together. Those that fail stay, and are
    /// tried again later.
    virtual void store() = 0;
    /// Stores all or none, and if that fails, the files become what they were.
    virtual void store_or_undo() = 0;
    /// Begins to read all that other tabs have stored until now.
    virtual void fetch() = 0;

    /// Whether a `store_or_undo` or a `fetch` is under way. Each ends within a time limit.
    virtual bool busy() const = 0;
    /// Why the files of the last `store_or_undo` are not known to be stored; empty if they are.
    virtual std::string failure() const = 0;
};

/// Null for a folder on a disk.
std::unique_ptr<FolderMirror> mirror_of(const std::filesystem::path& folder);

/// What a page asks of a run between two frames, for a player who cannot reach its folder. Each may throw.
class FileRequests {
public:
    /// The tab may be about to close.
    virtual void store_values() = 0;
    /// While the page asks the player a question, no tick is to run but that of a tab that hides.
    virtual void hold(bool held) = 0;
    virtual void write_recording(const std::string& file) = 0;
    virtual void write_save(const std::string& file) = 0;
    /// Throws an `Error` unless the game could start from this save or recording. Returns a warning, or nothing.
    virtual std::string check(const std::string& file) = 0;

protected:
    ~FileRequests() = default;
};

/// Has the page send its requests there, until others take their place or they stop. On the desktop, none ever comes.
void answer_file_requests(FileRequests& requests);
void stop_file_requests(FileRequests& requests);

} // namespace reprise
