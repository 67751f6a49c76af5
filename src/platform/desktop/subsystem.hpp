#pragma once

#include "core/internal.hpp"

#include <SDL.h>

namespace reprise::detail {

/// Keeps a part of SDL running. SDL counts its users, so several may overlap.
class Subsystem : NonCopyable {
public:
    explicit Subsystem(Uint32 flags) : flags_(flags) {
        // With SDL's handlers, Ctrl+C would end neither a headless run nor a game that hangs.
        SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
        started_ = SDL_InitSubSystem(flags) == 0;
    }
    ~Subsystem() {
        if (started_) SDL_QuitSubSystem(flags_);
    }

    /// If not, `SDL_GetError` says why.
    bool started() const { return started_; }

private:
    Uint32 flags_;
    bool started_ = false;
};

} // namespace reprise::detail
