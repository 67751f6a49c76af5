#pragma once

#include <SDL.h>

#include <memory>

namespace reprise::detail {

/// A library beneath SDL, for turning off the reports of errors that SDL cannot. It may be absent.
class SystemLibrary {
public:
    explicit SystemLibrary(const char* file) : library_(SDL_LoadObject(file), &SDL_UnloadObject) {}

    /// Calls a function of it. If there is none, returns `Result{}`.
    template <class Result, class Argument>
    Result call(const char* name, Argument argument) const {
        void* function = library_ ? SDL_LoadFunction(library_.get(), name) : nullptr;
        return function ? reinterpret_cast<Result (*)(Argument)>(function)(argument) : Result{};
    }

private:
    std::unique_ptr<void, decltype(&SDL_UnloadObject)> library_;
};

} // namespace reprise::detail
