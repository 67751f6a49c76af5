#include "platform/library_errors.hpp"

namespace reprise::detail {
namespace {

template <class Pointer>
Pointer function_in(const SystemLibrary& library, const char* name) {
    return library ? reinterpret_cast<Pointer>(SDL_LoadFunction(library.get(), name)) : nullptr;
}

void ignore_alsa_error(const char*, int, const char*, int, const char*, ...) {}

} // namespace

SurviveX11Errors::SurviveX11Errors()
    : library_(SDL_LoadObject("libX11.so.6"), &SDL_UnloadObject),
      set_handler_(function_in<decltype(set_handler_)>(library_, "XSetErrorHandler")) {
    if (set_handler_) earlier_ = set_handler_([](void*, void*) { return 0; });
}

SurviveX11Errors::~SurviveX11Errors() {
    if (set_handler_) set_handler_(earlier_);
}

SilenceAlsa::SilenceAlsa()
    : library_(SDL_LoadObject("libasound.so.2"), &SDL_UnloadObject),
      set_handler_(function_in<decltype(set_handler_)>(library_, "snd_lib_error_set_handler")) {
    if (set_handler_) set_handler_(ignore_alsa_error);
}

SilenceAlsa::~SilenceAlsa() {
    if (set_handler_) set_handler_(nullptr);
}

} // namespace reprise::detail
