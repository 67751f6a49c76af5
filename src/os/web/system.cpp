// A page has no signals, terminal, user or other processes, and its files are its own.
#include "os/system.hpp"

#include "os/crash_notice.hpp"
#include "os/file_locks.hpp"
#include "os/native.hpp"

#include <cstdlib>

namespace reprise {

bool on_windows() { return false; }

/// Emscripten keeps `argv[0]` there.
std::filesystem::path program_file() { return environment_variable("_").value_or(""); }

std::string program_name(const std::filesystem::path& file) {
    return (file.extension() == ".wasm" ? file.stem() : file.filename()).string();
}

std::optional<std::string> environment_variable(const char* name) {
    const char* value = std::getenv(name);
    return value ? std::optional<std::string>{value} : std::nullopt;
}

void show_if_errors_unseen(const std::string&, const std::string&) {}
void suppress_crash_dialogs() {}
void report_file_size_limit_as_error() {}

native::User native::current_user() { return {}; }

struct CrashNotice::State {};
// NOLINTNEXTLINE(performance-unnecessary-value-param): other systems keep them
CrashNotice::CrashNotice(std::string, std::string, std::string, std::string) {}
CrashNotice::~CrashNotice() = default;

FolderLock::FolderLock(const std::filesystem::path&) : handle_(0) {}
FolderLock::~FolderLock() {} // NOLINT(modernize-use-equals-default): other systems have work here
FileClaim::FileClaim(const std::filesystem::path&) : handle_(0) {}
FileClaim::~FileClaim() {} // NOLINT(modernize-use-equals-default)
bool FileClaim::is_claimed(const std::filesystem::path&) { return false; }

} // namespace reprise
