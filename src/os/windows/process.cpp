#include "os/process.hpp"

#include "os/system.hpp"
#include "os/windows/win32.hpp"

#include <array>
#include <cstdio>
#include <random>
#include <sstream>

namespace reprise {
namespace {

/// A program gets its arguments as one line, which its C runtime splits. Within quotes, backslashes are doubled only
/// where a quote follows them.
std::string quoted_argument(const std::string& word) {
    std::string quoted = "\"";
    std::size_t backslashes = 0;
    for (const char c : word) {
        if (c == '"') quoted.append(backslashes + 1, '\\');
        backslashes = c == '\\' ? backslashes + 1 : 0;
        quoted += c;
    }
    return quoted.append(backslashes, '\\') + '"';
}

std::optional<std::string> as_program(std::filesystem::path file) {
    if (!equal_ignoring_case(file.extension().string(), ".exe")) file += ".exe";
    std::error_code unknown;
    if (!std::filesystem::is_regular_file(file, unknown)) return std::nullopt;
    return std::filesystem::absolute(file).string();
}

win32::OwnedHandle inheritable_copy(HANDLE handle) {
    HANDLE copy = nullptr;
    DuplicateHandle(GetCurrentProcess(), handle, GetCurrentProcess(), &copy, 0, TRUE, DUPLICATE_SAME_ACCESS);
    return win32::OwnedHandle{copy};
}

[[noreturn]] void cannot_start(const std::vector<std::string>& command, std::error_code error) {
    fail("cannot start {}: {}", command.front(), error.message());
}

struct StartedProcess {
    win32::OwnedHandle process, thread;
};

/// `streams` are its input, output and errors.
StartedProcess start_process(const std::vector<std::string>& command, std::array<HANDLE, 3> streams, DWORD flags) {
    const std::optional<std::string> program = find_program(command.front());
    if (!program) cannot_start(command, std::make_error_code(std::errc::no_such_file_or_directory));
    std::wstring line = win32::wide(quoted_argument(*program));
    for (const std::string& word : std::span{command}.subspan(1)) line += L' ' + win32::wide(quoted_argument(word));

    const std::array copies{inheritable_copy(streams[0]), inheritable_copy(streams[1]), inheritable_copy(streams[2])};
    STARTUPINFOW startup{};
    startup.cb = sizeof startup;
    startup.dwFlags = STARTF_USESTDHANDLES;
    startup.hStdInput = copies[0].get();
    startup.hStdOutput = copies[1].get();
    startup.hStdError = copies[2].get();
    PROCESS_INFORMATION started{};
    if (!CreateProcessW(win32::wide(*program).c_str(), line.data(), nullptr, nullptr, TRUE, flags, nullptr, nullptr,
                        &startup, &started)) {
        cannot_start(command, win32::last_error());
    }
    return {win32::OwnedHandle{started.hProcess}, win32::OwnedHandle{started.hThread}};
}

/// Nothing if it still runs after so long.
std::optional<ProcessEnding> collect_ending(HANDLE process, DWORD milliseconds) {
    if (WaitForSingleObject(process, milliseconds) == WAIT_TIMEOUT) return std::nullopt;
    DWORD code = 1;
    GetExitCodeProcess(process, &code);
    // A process that an exception ends has that as its status.
    const bool is_exception = code >> 28 == 0xC || code == EXCEPTION_BREAKPOINT;
    return is_exception ? ProcessEnding{.signal = static_cast<int>(code)} : ProcessEnding{static_cast<int>(code)};
}

std::string_view exception_name(DWORD code) {
    switch (code) {
    case EXCEPTION_ACCESS_VIOLATION: return "access violation";
    case EXCEPTION_STACK_OVERFLOW: return "stack overflow";
    case EXCEPTION_INT_DIVIDE_BY_ZERO: return "division by zero";
    case EXCEPTION_ILLEGAL_INSTRUCTION: return "illegal instruction";
    case EXCEPTION_BREAKPOINT: return "breakpoint";
    case STATUS_DLL_NOT_FOUND: return "a DLL is missing";
    case CONTROL_C_EXIT: return "interrupted";
    default: return "crash";
    }
}

} // namespace

ScratchFolder::ScratchFolder() {
    // Each user has temporary files of their own, so the folder is private.
    std::random_device chance;
    path_ = std::filesystem::temp_directory_path() / fmt::format("reprise-{:08x}{:08x}", chance(), chance());
    if (CreateDirectoryW(path_.c_str(), nullptr)) return;
    const std::error_code error = win32::last_error();
    fail("cannot make a temporary folder, {}: {}", path_.string(), error.message());
}

std::string ProcessEnding::text() const {
    const auto code = static_cast<DWORD>(signal);
    return signal != 0 ? fmt::format("exception 0x{:08X} ({})", code, exception_name(code))
                       : fmt::format("exit status {}", status);
}

struct ChildProcess::State {
    /// Holds the process and whatever that starts. They end with it, also if this program is killed.
    win32::OwnedHandle job{CreateJobObjectW(nullptr, nullptr)};
    win32::OwnedHandle process, input;
};

// NOLINTNEXTLINE(performance-unnecessary-value-param): POSIX takes it over
ChildProcess::ChildProcess(std::vector<std::string> command, const std::string& log)
    : state_(std::make_unique<State>()) {
    const win32::OwnedHandle output = win32::open_shared(log, GENERIC_WRITE, CREATE_ALWAYS);
    HANDLE reading = nullptr, writing = nullptr;
    if (!output || !CreatePipe(&reading, &writing, nullptr, 1 << 16)) cannot_start(command, win32::last_error());
    const win32::OwnedHandle its_input{reading};
    state_->input.reset(writing);

    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags =
        JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
    SetInformationJobObject(state_->job.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits);
    StartedProcess started = start_process(command, {reading, output.get(), output.get()},
                                           CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP | DETACHED_PROCESS);
    AssignProcessToJobObject(state_->job.get(), started.process.get());
    ResumeThread(started.thread.get());
    state_->process = std::move(started.process);
}

ChildProcess::~ChildProcess() {
    kill();
    wait();
}

bool ChildProcess::write(std::span<const std::byte> bytes) {
    for (DWORD sent = 0; !bytes.empty(); bytes = bytes.subspan(sent)) {
        const auto size = static_cast<DWORD>(std::min<std::size_t>(bytes.size(), 1 << 20));
        if (!WriteFile(state_->input.get(), bytes.data(), size, &sent, nullptr)) return false;
    }
    return true;
}

std::optional<ProcessEnding> ChildProcess::ending() { return collect_ending(state_->process.get(), 0); }

ProcessEnding ChildProcess::wait() {
    state_->input.reset();
    return *collect_ending(state_->process.get(), INFINITE);
}

void ChildProcess::kill() {
    if (ending()) return;
    TerminateJobObject(state_->job.get(), CONTROL_C_EXIT);
    // A sandbox may have refused the job.
    TerminateProcess(state_->process.get(), CONTROL_C_EXIT);
}

// NOLINTNEXTLINE(performance-unnecessary-value-param): POSIX takes it over
ProcessEnding run_attached(std::vector<std::string> command) {
    std::fflush(nullptr);
    const std::array streams{GetStdHandle(STD_INPUT_HANDLE), GetStdHandle(STD_OUTPUT_HANDLE),
                             GetStdHandle(STD_ERROR_HANDLE)};
    return *collect_ending(start_process(command, streams, 0).process.get(), INFINITE);
}

std::optional<std::string> find_program(const std::string& name) {
    if (name.find_first_of("/\\:") != std::string::npos) return as_program(name);
    // Windows would look in the working directory first, which may be a stranger's project.
    std::istringstream folders{environment_variable("PATH").value_or("")};
    for (std::string folder; std::getline(folders, folder, ';');) {
        std::erase(folder, '"');
        if (folder.empty()) continue;
        if (auto found = as_program(std::filesystem::path{folder} / name)) return found;
    }
    return std::nullopt;
}

std::string shell_word(const std::string& word) {
    const bool is_plain = !word.empty() && word.find_first_of(" \t\n!\"#$%&'(),;<=>@^`{|}") == std::string::npos;
    return is_plain ? word : quoted_argument(word);
}

} // namespace reprise
