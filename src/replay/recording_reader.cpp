#include "replay/recording_format.hpp"

#include "assets/internal.hpp"
#include "core/internal.hpp"

#include <algorithm>
#include <utility>

namespace reprise::detail {
namespace {

#ifdef FUZZING_BUILD_MODE_UNSAFE_FOR_PRODUCTION
constexpr bool verifies_checksums = false;
#else
constexpr bool verifies_checksums = true;
#endif

class RecordingReader {
public:
    RecordingReader(ByteView bytes, std::vector<RecordingPart>* parts)
        : parts_(parts), file_(bytes), in_(bytes), unsummed_(bytes),
          last_zeros_(bytes.size() - (text_of(bytes).find_last_not_of('\0') + 1)) {}

    Recording read() {
        version_ = expect_file(recording_kind, in_);
        bool has_header = false;
        try {
            read_header();
            has_header = true;
            while (!recording_.final_hash && !written_rest().empty()) read_record();
        } catch (const EndOfBytes&) {
            if (!has_header && !has_end_mark())
                fail("it is cut short, after {} bytes and before its first tick", file_.size());
        }
        if (!recording_.final_hash && has_end_mark()) damaged("a record is longer than the file");
        if (recording_.final_hash && !end_mark.starts_with(written_rest())) damaged("something follows its end");
        if (version_ == 1) recording_.checked_from = recording_.end + 1;
        std::ranges::stable_sort(recording_.reloads, {}, &Reload::tick);
        return std::move(recording_);
    }

private:
    bool has_end_mark() const { return text_of(file_).ends_with(end_mark); }

    std::string_view written_rest() const {
        return text_of(in_.rest()).substr(0, in_.rest().size() - std::min(in_.rest().size(), last_zeros_));
    }

    [[noreturn]] void damaged(std::string_view what) const {
        if (in_.rest().size() < last_zeros_) throw EndOfBytes{};
        fail("it is damaged at byte {}, tick {}: {}", file_.size() - unsummed_.size(), recording_.end, what);
    }

    void read_header() {
        if (in_.number<RecordTag>() != RecordTag::header) damaged("it has no header");
        const std::string_view described = part(RecordingPart::header);
        verify_checksum(4);
        RecordingHeader header;
        try {
            read_described(bytes_of(described), type_of<RecordingHeader>(), &header);
        } catch (const EndOfBytes&) {
            fail("it is damaged: its header ends too soon");
        }
        if (header.begin > std::uint64_t{1} << 60 || (header.save.empty() && header.begin != 0)) {
            fail("it is damaged: its first tick is impossible");
        }
        for (Injection& injection : header.options.injections) injection.json = with_local_paths(injection.json);
        if (version_ == 1) {
            InputFrame first{.injections = std::move(header.options.injections)};
            upgrade_format_1_input(first);
            header.options.injections = std::move(first.injections);
        }
        recording_ = {.label = std::move(header.label),
                      .engine = std::move(header.engine),
                      .options = std::move(header.options),
                      .begin = header.begin,
                      .end = header.begin,
                      .save = std::move(header.save),
                      .checked_from = header.checked_from};
    }

    void read_record() {
        const auto tag = in_.number<std::uint8_t>();
        if (tag >= static_cast<std::uint8_t>(RecordTag::tick)) return read_tick(tag);
        switch (RecordTag{tag}) {
        case RecordTag::change: return read_change();
        case RecordTag::more_input: return read_more_input();
        case RecordTag::asset:
            return add_checked(recording_.assets, {std::string{text()}, in_.number<std::uint64_t>()});
        case RecordTag::opened: return add_checked(recording_.opened, std::string{text()});
        case RecordTag::reload: return add_checked(recording_.reloads, {recording_.end, std::string{text()}});
        case RecordTag::end: {
            const auto hash = in_.number<std::uint64_t>();
            verify_checksum(4);
            recording_.final_hash = hash;
            return;
        }
        default: damaged("a record is of no known kind");
        }
    }

    /// A record counts only once its checksum has been read.
    template <class Item>
    void add_checked(std::vector<Item>& list, Item item) {
        verify_checksum(4);
        list.push_back(std::move(item));
    }

    void read_change() {
        const std::string_view path = text();
        Reload reload{.path = std::string{path}};
        reload.tick = count();
        std::optional<FileBytes>& first = first_versions_[reload.path];
        if (const auto form = in_.number<VersionForm>(); form != VersionForm::as_before)
            first = file_version(form, path);
        reload.first = first;
        reload.bytes = file_version(in_.number<VersionForm>(), path);
        add_checked(recording_.reloads, std::move(reload));
    }

    std::optional<FileBytes> file_version(VersionForm form, std::string_view path) {
        switch (form) {
        case VersionForm::not_kept: return std::nullopt;
        case VersionForm::absent: return FileBytes{};
        case VersionForm::bytes: return std::make_shared<const std::string>(part(RecordingPart::file_version, path));
        default: damaged("a version of a file is of no known form");
        }
    }

    void read_tick(std::uint8_t tag) {
        if (version_ == 1 && tag & has_slot_files) damaged("a tick has input of no known kind");
        const auto check = in_.number<std::uint16_t>();
        InputFrame frame = std::exchange(more_input_, {});
        for (bool more = tag & has_actions; more;) {
            const std::uint64_t code = count();
            frame.actions.push_back(action(code / 2));
            more = code % 2 == 1;
        }
        if (tag & has_pointer) frame.pointer = pointer();
        if (tag & has_scroll) frame.scroll = point();
        if (tag & has_text) frame.text = text();
        for (auto left = tag & has_devices ? count() : 0; left > 0; --left) {
            const std::uint64_t device = count();
            frame.devices.push_back({static_cast<int>(device / 2), device % 2 == 1});
        }
        for (auto left = tag & has_injections ? count() : 0; left > 0; --left) frame.injections.push_back(injection());
        for (auto left = tag & has_slot_files ? count() : 0; left > 0; --left)
            frame.slot_files.push_back(
                {std::string{text()}, std::string{part(RecordingPart::slot_file)}, std::string{text()}});
        verify_checksum(1);
        if (version_ == 1) upgrade_format_1_input(frame);
        if (!frame.empty()) recording_.frames.emplace_hint(recording_.frames.end(), recording_.end, std::move(frame));
        recording_.checks.push_back(check);
        ++recording_.end;
    }

    void read_more_input() {
        const auto parts = in_.number<std::uint8_t>();
        if (version_ == 1 || parts >= 2 * has_window) damaged("a tick has input of no known kind");
        InputFrame frame;
        for (auto left = parts & has_players ? count() : 0; left > 0; --left) frame.players.push_back(player_input());
        for (auto left = parts & has_touches ? count() : 0; left > 0; --left) {
            const std::uint64_t code = count();
            frame.touches.push_back(
                {static_cast<int>(code / 2), code % 2 == 1 ? std::optional{point()} : std::nullopt});
        }
        if (parts & has_motion) frame.motion = point();
        for (auto left = parts & has_window ? count() : 0; left > 0; --left)
            frame.window.push_back(enumerator_up_to(WindowChange::close));
        verify_checksum(1);
        more_input_ = std::move(frame);
    }

    PlayerInput player_input() {
        PlayerInput input{static_cast<int>(count())};
        const auto parts = in_.number<std::uint8_t>();
        if (parts >= 2 * has_device) damaged("a tick has input of no known kind");
        if (parts & has_own_pointer) input.pointer = point();
        if (parts & has_own_scroll) input.scroll = point();
        if (parts & has_own_text) input.text = text();
        for (auto left = parts & has_edits ? count() : 0; left > 0; --left)
            input.edits.push_back(enumerator_up_to(TextEdit::cut));
        if (parts & has_composition) input.composition = text();
        if (parts & has_device) input.device = enumerator_up_to(InputDevice::nintendo);
        return input;
    }

    template <class Enum>
    Enum enumerator_up_to(Enum last) {
        const auto value = in_.number<Enum>();
        if (value > last) damaged("a tick has input of no known kind");
        return value;
    }

    ActionChange action(std::uint64_t code) {
        const std::uint64_t index = code / action_forms;
        if (index > actions_.size()) damaged("an action is unknown");
        if (index == actions_.size()) {
            const std::string_view name = text();
            if (name.size() > Name::max_size) damaged("an action's name is too long");
            actions_.push_back({.action = Action{Name{name}}, .player = static_cast<int>(count())});
        }
        ActionChange change = actions_[index];
        if (code % action_forms == pressed) change.value = {1, 0};
        if (code % action_forms == one_byte)
            change.value.x = static_cast<float>(in_.number<std::int8_t>()) / real_steps;
        if (code % action_forms == any_value) change.value = point();
        return change;
    }

    Vec2 pointer() {
        const std::uint64_t first = count();
        if (first == 0) return point();
        // It wraps rather than overflows.
        const auto moved = [](int from, std::uint64_t zigzag) {
            return static_cast<int>(static_cast<std::uint64_t>(from) + (zigzag % 2 == 0 ? zigzag / 2 : ~(zigzag / 2)));
        };
        pointer_ = {moved(pointer_.x, first - 1), moved(pointer_.y, count())};
        return Vec2(pointer_) / pointer_grid;
    }

    Injection injection() {
        const auto kind = in_.number<Injection::Kind>();
        if (kind > Injection::Kind::state) damaged("an injection is of no known kind");
        const std::string_view type = text();
        const bool holds_save = version_ == 1 && type.ends_with("SlotRead");
        return {kind, std::string{type},
                with_local_paths(holds_save ? part(RecordingPart::format_1_slot_file) : text()),
                Entity{static_cast<std::uint32_t>(count()), static_cast<std::uint32_t>(count())}};
    }

    std::uint64_t count() {
        std::uint64_t number = 0;
        for (int shift = 0; shift < 64; shift += 7) {
            const auto byte = in_.number<std::uint8_t>();
            number |= std::uint64_t{byte & 0x7fU} << shift;
            if (byte < 0x80) return number;
        }
        damaged("a number is too long");
    }

    std::string_view text() { return text_of(in_.take(count())); }

    std::size_t position() const { return file_.size() - in_.rest().size(); }

    /// A text that may hold a file.
    std::string_view part(RecordingPart::Kind kind, std::string_view path = {}) {
        const std::size_t offset = position();
        const std::string_view content = text();
        if (parts_) parts_->push_back({kind, offset, content, path});
        return content;
    }

    float real() {
        const std::uint64_t code = count();
        if (code == 1) return in_.number<float>();
        if (code % 2 == 1) damaged("a real is of no known form");
        const float size = static_cast<float>(code >> 2) / real_steps;
        return code & 2 ? -size : size;
    }

    Vec2 point() { return {real(), real()}; }

    void verify_checksum(std::size_t size) {
        crc_ = crc_of(crc_, in_.since(unsummed_));
        const ByteView stated = in_.take(size);
        if (std::memcmp(stated.data(), &crc_, size) != 0 && verifies_checksums) damaged("a checksum is wrong");
        if (parts_) parts_->push_back({RecordingPart::checksum, position() - size, text_of(stated)});
        unsummed_ = in_.rest();
    }

    std::vector<RecordingPart>* parts_;
    ByteView file_;
    ByteReader in_;
    ByteView unsummed_;
    /// How many zero bytes the file ends in. After a power cut, they stand for what was never written.
    std::size_t last_zeros_;
    std::uint32_t version_ = 0;
    std::uint32_t crc_ = 0;
    std::vector<ActionChange> actions_;
    Vec2i pointer_{};
    std::map<std::string, std::optional<FileBytes>> first_versions_;
    InputFrame more_input_; ///< for the next tick
    Recording recording_;
};

} // namespace

Recording read_recording(ByteView bytes, std::string_view origin, std::vector<RecordingPart>* parts) {
    try {
        return RecordingReader{bytes, parts}.read();
    } catch (const Error& error) {
        fail("{}: {}", origin, error.what());
    }
}

} // namespace reprise::detail

namespace reprise {

Script Recording::script() const {
    Script written{.seed = options.seed,
                   .flags = label.flags,
                   .ignores_quit = label.ignores_quit,
                   .injections = options.injections,
                   .frames = frames,
                   .ignores_services = label.has_services};
    if (end > begin) written.frames.try_emplace(end - 1);
    if (!written.flags.empty() && !written.injections.empty()) written.injections.pop_back();
    return written;
}

Recording Recording::load(const AssetSource& source) {
    return detail::read_recording(detail::bytes_of(source.bytes()), source.name());
}

Recording load_recording(const std::string& file) {
    return detail::read_recording(detail::bytes_of(detail::read_stored_file(file)), file);
}

} // namespace reprise
