#include <reprise/replay/recording.hpp>

#include "replay/recording_format.hpp"
#include "save/internal.hpp"

namespace reprise {

Script Recording::script() const {
    Script written{.seed = options.seed,
                   .flags = label.flags,
                   .ignores_quit = label.ignores_quit,
                   .injections = options.injections,
                   .frames = frames};
    if (end > begin) written.frames.try_emplace(end - 1);
    if (!written.flags.empty() && !written.injections.empty()) written.injections.pop_back();
    return written;
}

Recording Recording::load(const AssetSource& source) {
    return detail::read_recording(detail::bytes_of(source.bytes()), source.name());
}

Recording load_recording(const std::string& file) {
    return detail::read_recording(detail::bytes_of(detail::read_stored_file(file)), file);
}

} // namespace reprise
