#pragma once

#include <windows.h>

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <system_error>

// What the files of this folder share.
namespace reprise::win32 {

/// UTF-16 from UTF-8, and back. What is neither becomes U+FFFD.
std::wstring wide(std::string_view text);
std::string narrow(std::wstring_view text);

/// Why the last call failed. A cause that POSIX has too gets the same message as there.
std::error_code last_error();

struct HandleCloser {
    void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using OwnedHandle = std::unique_ptr<void, HandleCloser>;

/// Opens a file and leaves others free to read, write, rename and remove it. Null if that fails.
OwnedHandle open_shared(const std::filesystem::path& file, DWORD access, DWORD disposition, DWORD flags = 0);

/// For the portable headers, which keep a handle as a number.
inline std::intptr_t as_number(OwnedHandle handle) {
    return reinterpret_cast<std::intptr_t>(handle ? handle.release() : INVALID_HANDLE_VALUE);
}
inline HANDLE as_handle(std::intptr_t number) { return reinterpret_cast<HANDLE>(number); }

/// Whether whatever is written to standard error is lost, with no terminal to say so in.
bool errors_are_unseen();

} // namespace reprise::win32
