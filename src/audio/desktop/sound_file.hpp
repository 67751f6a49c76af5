#pragma once

#include <reprise/core/function_ref.hpp>

#include "core/internal.hpp"

#include <sndfile.h>

#include <memory>
#include <mutex>

namespace reprise {

using SoundFile = std::unique_ptr<SNDFILE, decltype(&sf_close)>;

/// Runs one of libsndfile's `sf_open` calls. If that fails, throws an `Error` of `message` and the cause.
inline SoundFile open_sound_file(FunctionRef<SNDFILE*()> open, std::string_view message) {
    // libsndfile keeps the outcome of opening in globals, and music starts while sounds load in the background.
    static std::mutex opening;
    const std::scoped_lock lock(opening);
    SoundFile file{open(), sf_close};
    if (!file) fail("{}: {}", message, sf_strerror(nullptr));
    return file;
}

} // namespace reprise
