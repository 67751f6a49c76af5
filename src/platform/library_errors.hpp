#pragma once

#include <SDL.h>

#include <memory>

// The libraries beneath SDL report errors in ways of their own, which SDL cannot turn off. While one of these lives,
// the error shows only as a failed call of SDL's. Where the library is absent they do nothing.
namespace reprise::detail {

using SystemLibrary = std::unique_ptr<void, decltype(&SDL_UnloadObject)>;

/// Xlib ends the process when a request fails, as one for a context does if the graphics driver is missing.
class SurviveX11Errors {
public:
    SurviveX11Errors();
    ~SurviveX11Errors();

private:
    using Handler = int (*)(void* display, void* error);

    SystemLibrary library_;
    Handler (*set_handler_)(Handler);
    Handler earlier_ = nullptr;
};

/// ALSA prints eight lines on each attempt to open a device that is not there.
class SilenceAlsa {
public:
    SilenceAlsa();
    ~SilenceAlsa();

private:
    using Handler = void (*)(const char* file, int line, const char* function, int error, const char* format, ...);

    SystemLibrary library_;
    int (*set_handler_)(Handler);
};

} // namespace reprise::detail
