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
    const std::size_t tag = out_.size();
    const auto has = [&](InputPart part, bool present) {
        if (present) out_[tag] |= part;
        return present;
    };
    append_number(out_, RecordTag::tick);
    append_number(out_, check);
    has(has_actions, !frame.actions.empty());
    for (const ActionChange& change : frame.actions) put_action(change, &change != &frame.actions.back());
    if (has(has_pointer, frame.pointer.has_value())) put_pointer(*frame.pointer);
    if (has(has_scroll, std::bit_cast<std::uint64_t>(frame.scroll) != 0)) put_point(frame.scroll);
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

void RecordingWriter::put_checksum(std::size_t checksum_size) {
    crc_ = crc_of(crc_, bytes().subspan(summed_));
    for (std::size_t i = 0; i < checksum_size; ++i) out_.push_back(static_cast<std::uint8_t>(crc_ >> (8 * i)));
    summed_ = out_.size();
}

} // namespace reprise::detail
