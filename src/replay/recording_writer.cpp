#include "replay/recording_format.hpp"

#include "assets/internal.hpp"
#include "os/internal.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

namespace reprise::detail {

namespace {

/// `real` in steps, if it is a whole number of them, bit for bit.
std::optional<int> whole_steps(float real, float steps_in_one) {
    const float steps = real * steps_in_one;
    if (!(std::abs(steps) < (1 << 24)) || std::trunc(steps) != steps || (steps == 0 && std::signbit(real))) return {};
    return static_cast<int>(steps);
}

/// Unlike a comparison, it tells -0 from 0.
bool has_bits(Vec2 point) { return std::bit_cast<std::uint64_t>(point) != 0; }

std::uint64_t zigzag(int number) { return static_cast<std::uint64_t>(number < 0 ? -2 * number - 1 : 2 * number); }

} // namespace

std::uint32_t crc_of(std::uint32_t so_far, ByteView bytes) { return crc32_of(text_of(bytes), so_far); }

RecordingWriter::RecordingWriter(RecordingHeader header) {
    for (GameFlag& flag : header.label.flags) flag.value = private_if_path(flag.value);
    for (Injection& injection : header.options.injections) injection.json = with_private_paths(injection.json);
    Bytes described;
    write_described({}, type_of<RecordingHeader>(), &header, described);
    begin_file(recording_kind, out_);
    append_number(out_, RecordTag::header);
    put_text(text_of(described));
    put_checksum(4);
}

void RecordingWriter::asset(const FileHash& file) {
    append_number(out_, RecordTag::asset);
    put_text(private_asset_path(file.path));
    append_number(out_, file.hash);
    put_checksum(4);
}

void RecordingWriter::opened(std::string_view file) {
    append_number(out_, RecordTag::opened);
    put_text(file);
    put_checksum(4);
}

void RecordingWriter::reload(const Reload& reload) {
    append_number(out_, RecordTag::change);
    put_text(private_asset_path(reload.path));
    put_count(reload.tick);
    if (reloaded_.insert(reload.path).second) {
        put_version(reload.first);
    } else {
        append_number(out_, VersionForm::as_before);
    }
    put_version(reload.bytes);
    put_checksum(4);
}

void RecordingWriter::tick(std::uint16_t check, const InputFrame& frame) {
    put_more_input(frame);
    const std::size_t tag = out_.size();
    const auto has = [&](InputPart part, bool present) { return mark(tag, part, present); };
    append_number(out_, RecordTag::tick);
    append_number(out_, check);
    has(has_actions, !frame.actions.empty());
    for (const ActionChange& change : frame.actions) put_action(change, &change != &frame.actions.back());
    if (has(has_pointer, frame.pointer.has_value())) put_pointer(*frame.pointer);
    if (has(has_scroll, has_bits(frame.scroll))) put_point(frame.scroll);
    if (has(has_text, !frame.text.empty())) put_text(frame.text);
    if (has(has_devices, !frame.devices.empty())) put_count(frame.devices.size());
    for (const DeviceChange& change : frame.devices) {
        put_count(2 * std::uint64_t{static_cast<std::uint32_t>(change.player)} + change.joined);
    }
    if (has(has_injections, !frame.injections.empty())) put_count(frame.injections.size());
    for (const Injection& injection : frame.injections) {
        append_number(out_, injection.kind);
        put_text(injection.type);
        put_text(with_private_paths(injection.json));
        put_count(injection.entity.index);
        put_count(injection.entity.generation);
    }
    if (has(has_slot_files, !frame.slot_files.empty())) put_count(frame.slot_files.size());
    for (const SlotFile& file : frame.slot_files) {
        put_text(file.slot);
        put_text(file.bytes);
        put_text(file.fell_back);
    }
    put_checksum(1);
}

void RecordingWriter::end(std::uint64_t hash) {
    append_number(out_, RecordTag::end);
    append_number(out_, hash);
    put_checksum(4);
    append_bytes(out_, bytes_of(end_mark));
}

void RecordingWriter::clear() {
    summed_ = 0;
    out_.clear();
}

void RecordingWriter::put_count(std::uint64_t count) {
    for (; count >= 0x80; count >>= 7) out_.push_back(static_cast<std::uint8_t>(count | 0x80));
    out_.push_back(static_cast<std::uint8_t>(count));
}

void RecordingWriter::put_text(std::string_view text) {
    put_count(text.size());
    append_bytes(out_, bytes_of(text));
}

void RecordingWriter::put_version(const std::optional<FileBytes>& bytes) {
    if (!bytes) return append_number(out_, VersionForm::not_kept);
    append_number(out_, *bytes ? VersionForm::bytes : VersionForm::absent);
    if (*bytes) put_text(**bytes);
}

void RecordingWriter::put_real(float real) {
    const float steps = std::abs(real) * real_steps;
    if (steps < (1 << 24) && std::trunc(steps) == steps) {
        put_count(static_cast<std::uint64_t>(steps) * 4 + (std::signbit(real) ? 2 : 0));
    } else {
        put_count(1);
        append_number(out_, real);
    }
}

void RecordingWriter::put_point(Vec2 point) {
    put_real(point.x);
    put_real(point.y);
}

void RecordingWriter::put_pointer(Vec2 pointer) {
    const auto x = whole_steps(pointer.x, pointer_grid), y = whole_steps(pointer.y, pointer_grid);
    if (!x || !y) {
        put_count(0);
        return put_point(pointer);
    }
    put_count(zigzag(*x - pointer_.x) + 1);
    put_count(zigzag(*y - pointer_.y));
    pointer_ = {*x, *y};
}

void RecordingWriter::put_action(const ActionChange& change, bool more) {
    const auto x = whole_steps(change.value.x, real_steps);
    ActionForm form = any_value;
    if (x && whole_steps(change.value.y, real_steps) == 0) {
        if (std::in_range<std::int8_t>(*x)) form = *x == 0 ? at_rest : one_byte;
        if (change.value.x == 1) form = pressed;
    }
    const auto known = std::ranges::find(actions_, std::pair{change.action, change.player});
    put_count((static_cast<std::uint64_t>(known - actions_.begin()) * action_forms + form) * 2 + more);
    if (known == actions_.end()) {
        actions_.emplace_back(change.action, change.player);
        put_text(change.action.name.view());
        put_count(static_cast<std::uint32_t>(change.player));
    }
    if (form == one_byte) append_number(out_, static_cast<std::int8_t>(*x));
    if (form == any_value) put_point(change.value);
}

void RecordingWriter::put_more_input(const InputFrame& frame) {
    if (frame.players.empty() && frame.touches.empty() && !has_bits(frame.motion) && frame.window.empty()) return;
    append_number(out_, RecordTag::more_input);
    const std::size_t flags = out_.size();
    out_.push_back(0);
    if (mark(flags, has_players, !frame.players.empty())) put_count(frame.players.size());
    for (const PlayerInput& input : frame.players) put_player(input);
    if (mark(flags, has_touches, !frame.touches.empty())) put_count(frame.touches.size());
    for (const TouchChange& change : frame.touches) {
        put_count(2 * std::uint64_t{static_cast<std::uint32_t>(change.finger)} + change.position.has_value());
        if (change.position) put_point(*change.position);
    }
    if (mark(flags, has_motion, has_bits(frame.motion))) put_point(frame.motion);
    if (mark(flags, has_window, !frame.window.empty())) put_count(frame.window.size());
    for (const WindowChange change : frame.window) append_number(out_, change);
    put_checksum(1);
}

void RecordingWriter::put_player(const PlayerInput& input) {
    put_count(static_cast<std::uint32_t>(input.player));
    const std::size_t flags = out_.size();
    out_.push_back(0);
    mark(flags, has_own_pointer, input.pointer.has_value());
    if (input.pointer) put_point(*input.pointer);
    if (mark(flags, has_own_scroll, has_bits(input.scroll))) put_point(input.scroll);
    if (mark(flags, has_own_text, !input.text.empty())) put_text(input.text);
    if (mark(flags, has_edits, !input.edits.empty())) put_count(input.edits.size());
    for (const TextEdit edit : input.edits) append_number(out_, edit);
    mark(flags, has_composition, input.composition.has_value());
    if (input.composition) put_text(*input.composition);
    mark(flags, has_device, input.device.has_value());
    if (input.device) append_number(out_, *input.device);
}

bool RecordingWriter::mark(std::size_t flags, std::uint8_t part, bool present) {
    if (present) out_[flags] |= part;
    return present;
}

void RecordingWriter::put_checksum(std::size_t checksum_size) {
    crc_ = crc_of(crc_, bytes().subspan(summed_));
    for (std::size_t i = 0; i < checksum_size; ++i) out_.push_back(static_cast<std::uint8_t>(crc_ >> (8 * i)));
    summed_ = out_.size();
}

} // namespace reprise::detail
