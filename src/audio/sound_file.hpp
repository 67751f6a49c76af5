#pragma once

#include <reprise/core/function_ref.hpp>

#include <sndfile.h>

#include <memory>
#include <string_view>

namespace reprise {

struct SoundFileCloser {
    void operator()(SNDFILE* file) const { sf_close(file); }
};
using SoundFile = std::unique_ptr<SNDFILE, SoundFileCloser>;

/// Runs one of libsndfile's `sf_open` calls. If that fails, throws an `Error` of `message` and the cause.
SoundFile open_sound_file(FunctionRef<SNDFILE*()> open, std::string_view message);

} // namespace reprise
