// The page's side of this is storage.js and transfers.js.
#include "platform/user_data.hpp"

#include <emscripten.h>

#include <array>

using FileAnswer = void (*)(reprise::FileRequests*, int);

// clang-format off
EM_JS_DEPS(user_data, "$getWasmTableEntry,$UTF8ToString,$stringToUTF8");
EM_JS(void, reprise_open_folders, (const char* name, const char* former_name), {
    Module.page.storage.open(UTF8ToString(name), UTF8ToString(former_name));
});
EM_JS(bool, reprise_has_storage, (), { return Boolean(Module.page.storage && Module.page.storage.mirror); });
EM_JS(void, reprise_store, (), { Module.page.storage.store(); });
EM_JS(void, reprise_store_or_undo, (), { Module.page.storage.storeOrUndo(); });
EM_JS(void, reprise_fetch_stored, (), { Module.page.storage.fetch(); });
EM_JS(bool, reprise_storage_busy, (), { return Module.page.storage.busy; });
EM_JS(void, reprise_storage_failure, (char* text, int size), {
    stringToUTF8(Module.page.storage.failure, text, size);
});
EM_JS(void, reprise_answer_files, (FileAnswer answer, reprise::FileRequests* requests), {
    Module.page.transfers.connect(requests, request => getWasmTableEntry(answer)(requests, request));
});
EM_JS(void, reprise_stop_files, (reprise::FileRequests* requests), { Module.page.transfers.disconnect(requests); });
EM_JS(void, reprise_file_reply, (bool failed, const char* text), {
    Module.page.transfers.reply = {failed, text: UTF8ToString(text)};
});
// clang-format on

namespace reprise {
namespace {

constexpr std::string_view mirrored_folder = "/player/";

class PageStorage final : public FolderMirror {
public:
    void store() override { reprise_store(); }
    void store_or_undo() override { reprise_store_or_undo(); }
    void fetch() override { reprise_fetch_stored(); }
    bool busy() const override { return reprise_storage_busy(); }
    std::string failure() const override {
        std::array<char, 512> text{};
        reprise_storage_failure(text.data(), static_cast<int>(text.size()));
        return text.data();
    }
};

/// In the order of `requests` in transfers.js.
enum class FileRequest { store_values, hold, release, write_recording, write_save, check };

void answer_file_request(FileRequests* requests, int request) try {
    const std::string file = "/tmp/transfer";
    std::string warning;
    switch (static_cast<FileRequest>(request)) {
    case FileRequest::store_values: requests->store_values(); break;
    case FileRequest::hold: requests->hold(true); break;
    case FileRequest::release: requests->hold(false); break;
    case FileRequest::write_recording: requests->write_recording(file); break;
    case FileRequest::write_save: requests->write_save(file); break;
    case FileRequest::check: warning = requests->check(file); break;
    }
    reprise_file_reply(false, warning.c_str());
} catch (const std::exception& error) {
    reprise_file_reply(true, error.what());
}

} // namespace

std::filesystem::path make_player_folder(const std::string& name, const std::string& former_name) {
    const std::filesystem::path folder = std::filesystem::path{mirrored_folder} / name;
    std::filesystem::create_directories(folder);
    reprise_open_folders(name.c_str(), former_name.c_str());
    return folder;
}

std::unique_ptr<FolderMirror> mirror_of(const std::filesystem::path& folder) {
    // Node.js has no page, and its folders are on a disk.
    if (!reprise_has_storage() || !folder.string().starts_with(mirrored_folder)) return nullptr;
    return std::make_unique<PageStorage>();
}

void answer_file_requests(FileRequests& requests) { reprise_answer_files(answer_file_request, &requests); }
void stop_file_requests(FileRequests& requests) { reprise_stop_files(&requests); }

} // namespace reprise
