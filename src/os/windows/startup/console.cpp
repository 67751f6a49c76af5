// Before `main`, makes the standard streams behave as on Linux: UTF-8 and LF, to wherever the program was started from.
#include "os/windows/win32.hpp"

#include <fcntl.h>
#include <io.h>
#include <winioctl.h>
#include <winternl.h>

#include <cstdio>
#include <cstdlib>

namespace reprise {
namespace {

HANDLE handle_of(std::FILE* stream) {
    return _fileno(stream) < 0 ? INVALID_HANDLE_VALUE : win32::as_handle(_get_osfhandle(_fileno(stream)));
}

bool has_console() { return GetConsoleOutputCP() != 0; }

/// Whether the program was started with no standard error. This is known only before `main`.
bool began_without_errors = false;

bool is_connected(std::FILE* stream) {
    return reinterpret_cast<std::intptr_t>(handle_of(stream)) > 0 &&
           GetFileType(handle_of(stream)) != FILE_TYPE_UNKNOWN;
}

/// Leads a stream that was not redirected to the console, or else to NUL, since printing must not fail.
void connect_stream(std::FILE* stream, DWORD role, const char* console, const char* mode) {
    if (!is_connected(stream) && !std::freopen(has_console() ? console : "NUL", mode, stream)) return;
    SetStdHandle(role, handle_of(stream));
    if (stream != stdin) _setmode(_fileno(stream), _O_BINARY);
}

[[gnu::constructor(101)]] void connect_standard_streams() {
    // A program of the GUI subsystem, as a shipped game is, gets no console by itself.
    if (!has_console()) AttachConsole(ATTACH_PARENT_PROCESS);
    began_without_errors = !is_connected(stderr);
    connect_stream(stdin, STD_INPUT_HANDLE, "CONIN$", "r");
    // Only a handle that can be read too is known for a console's.
    connect_stream(stdout, STD_OUTPUT_HANDLE, "CONOUT$", "w+");
    connect_stream(stderr, STD_ERROR_HANDLE, "CONOUT$", "w+");
    // Otherwise errors would be buffered when redirected, and a console would get its characters a byte at a time.
    std::setvbuf(stderr, nullptr, _IONBF, 0);
    if (DWORD mode = 0; GetConsoleMode(handle_of(stdout), &mode)) std::setvbuf(stdout, nullptr, _IONBF, 0);

    // The code page is the console's, and so outlasts this program.
    static const UINT earlier_code_page = GetConsoleOutputCP();
    if (earlier_code_page == 0 || earlier_code_page == CP_UTF8) return;
    SetConsoleOutputCP(CP_UTF8);
    std::atexit([] {
        std::fflush(stdout);
        SetConsoleOutputCP(earlier_code_page);
    });
}

} // namespace

bool win32::errors_are_unseen() {
    // A launcher may have a console that has no window.
    if (GetConsoleWindow()) return false;
    if (began_without_errors) return true;
    IO_STATUS_BLOCK status{};
    FILE_FS_DEVICE_INFORMATION device{};
    const NTSTATUS result =
        NtQueryVolumeInformationFile(handle_of(stderr), &status, &device, sizeof device, FileFsDeviceInformation);
    return NT_SUCCESS(result) && device.DeviceType == FILE_DEVICE_NULL;
}

} // namespace reprise
