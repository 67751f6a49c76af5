#include "audio/sound_file.hpp"

#include "core/internal.hpp"

#include <mutex>

namespace reprise {

SoundFile open_sound_file(FunctionRef<SNDFILE*()> open, std::string_view message) {
    // libsndfile keeps the outcome of opening in globals, and music starts while sounds load in the background.
    static std::mutex opening;
    const std::scoped_lock lock(opening);
    SoundFile file{open()};
    if (!file) fail("{}: {}", message, sf_strerror(nullptr));
    return file;
}

} // namespace reprise
