#pragma once

#include "save/internal.hpp"

#include <reprise/core/function_ref.hpp>
#include <reprise/replay/recording.hpp>

#include <set>

// The bytes of a recording: a list of records, each with a checksum of all so far. docs/formats.md specifies them.
namespace reprise::detail {

enum class RecordTag : std::uint8_t {
    header = 1,
    asset = 2,
    opened = 3,
    reload = 4,
    end = 5,
    change = 6,
    more_input = 7,
    tick = 0x80
};

/// What stands in a record of a change for one version of a file.
enum class VersionForm : std::uint8_t { not_kept, absent, bytes, as_before };

/// The bits of a tick's tag that say which parts of its input follow.
enum InputPart : std::uint8_t {
    has_actions = 1,
    has_pointer = 2,
    has_scroll = 4,
    has_text = 8,
    has_devices = 16,
    has_injections = 32,
    has_slot_files = 64, ///< not in version 1
};

/// The bits of the first byte of a `more_input` record.
enum MoreInputPart : std::uint8_t { has_players = 1, has_touches = 2, has_motion = 4, has_window = 8 };

/// The bits of the byte that follows a player's number there.
enum PlayerPart : std::uint8_t {
    has_own_pointer = 1,
    has_own_scroll = 2,
    has_own_text = 4,
    has_edits = 8,
    has_composition = 16,
    has_device = 32,
};

/// How an action's new value is written.
enum ActionForm : std::uint8_t { at_rest, pressed, one_byte, any_value, action_forms };

/// A real that is a whole number of these steps takes fewer bytes.
inline constexpr float real_steps = 128;
/// A pointer that lies on a grid of these steps a pixel is written as its move from the last one that did.
inline constexpr float pointer_grid = 16;
inline constexpr std::string_view end_mark = "REPRISE-END";

struct RecordingHeader {
    RunLabel label{};
    std::string engine{};
    SimulationOptions options{};
    std::string save{};
    Tick begin = 0;
    Tick checked_from = 0;
};

std::uint32_t crc_of(std::uint32_t so_far, ByteView bytes);

// An injection's JSON may hold a path, as a stored value or in a message. The game gets it as it is; the recording
// gets its private form (os/user_paths.hpp), between two bytes that no JSON has.

/// `json` with each absolute path that names a user in its private form. A path runs to the end of its string.
std::string with_private_paths(std::string_view json);
/// Undoes that, for this machine.
std::string with_local_paths(std::string_view json);

/// Encodes records into a buffer. It writes each path in its private form.
class RecordingWriter {
public:
    explicit RecordingWriter(RecordingHeader header);

    void asset(const FileHash& file);
    void opened(std::string_view file);
    void reload(const Reload& reload);
    void tick(std::uint16_t check, const InputFrame& frame);
    void end(std::uint64_t hash);

    ByteView bytes() const { return out_; }
    /// Call it when `bytes` have been written.
    void clear();

private:
    void put_count(std::uint64_t count);
    void put_text(std::string_view text);
    void put_version(const std::optional<std::shared_ptr<const std::string>>& bytes);
    void put_real(float real);
    void put_point(Vec2 point);
    void put_pointer(Vec2 pointer);
    void put_action(const ActionChange& change, bool more);
    void put_more_input(const InputFrame& frame);
    void put_player(const PlayerInput& input);
    /// Sets `part` in the byte at `flags` if it is `present`, and returns that.
    bool mark(std::size_t flags, std::uint8_t part, bool present);
    void put_checksum(std::size_t checksum_size);

    Bytes out_;
    std::size_t summed_ = 0;
    std::uint32_t crc_ = 0;
    std::vector<std::pair<Action, int>> actions_;
    Vec2i pointer_{};
    std::set<std::string> reloaded_;
};

/// A place in a recording's bytes that `with_files_replaced` may have to change.
struct RecordingPart {
    enum Kind { checksum, header, file_version, slot_file, format_1_slot_file };

    Kind kind = checksum;
    /// Where it begins, with the count that comes before a text.
    std::size_t offset = 0;
    std::string_view content{};
    /// Of a file's version.
    std::string_view path{};
};

/// Parses a whole file, and lists its `parts` in order if that is given. An `Error` starts with `origin`.
Recording read_recording(ByteView bytes, std::string_view origin, std::vector<RecordingPart>* parts = nullptr);

/// Each may return bytes to take the place of those that it is given.
struct FileReplacers {
    FunctionRef<std::optional<std::string>(std::string_view save)> save;
    FunctionRef<std::optional<std::string>(const std::string& path, std::string_view bytes)> version;
};

/// A recording with other bytes for the saves and the versions of files that it holds, and all else as it is. Nothing
/// if none was replaced. It throws what `read_recording` does.
std::optional<std::string> with_files_replaced(std::string_view recording, std::string_view origin,
                                               const FileReplacers& replacers);

} // namespace reprise::detail
