#include "app/slot_folder.hpp"

#include "app/backups.hpp"
#include "app/injection.hpp"
#include "app/warn.hpp"
#include "core/internal.hpp"
#include "os/internal.hpp"
#include "save/internal.hpp"
#include "sim/internal.hpp"

#include <chrono>
#include <random>

namespace reprise {
namespace {

template <class Duration>
std::int64_t microseconds_of(std::chrono::sys_time<Duration> time) {
    return static_cast<std::int64_t>(time.time_since_epoch() / std::chrono::microseconds{1});
}

std::uint64_t hash_of_file(std::string_view bytes) { return detail::hash_bytes(detail::bytes_of(bytes)); }

/// Nothing if it cannot be read. Its time is the file's if it has none.
std::optional<detail::SaveLabel> label_of_file(const std::filesystem::path& file) {
    std::error_code unknown;
    if (!std::filesystem::is_regular_file(file, unknown)) return std::nullopt;
    const std::string start = OpenFile{file, OpenFile::Mode::read}.read_at(0, detail::max_label_end);
    try {
        detail::SaveLabel label = detail::read_save_label(detail::bytes_of(start));
        const auto written = std::filesystem::last_write_time(file, unknown);
        if (label.time == 0 && !unknown) label.time = microseconds_of(std::chrono::file_clock::to_sys(written));
        return label;
    } catch (const Error&) {
        return std::nullopt;
    }
}

/// For the player.
RichText why_not_loaded(const std::filesystem::path& file) {
    const std::optional<std::string> bytes = try_read_file(file);
    if (!bytes) return tr("The save cannot be read.", "reprise");
    if (!detail::is_intact_save(detail::bytes_of(*bytes))) return tr("The save is damaged.", "reprise");
    return tr("The save is of another game, or of a newer version.", "reprise");
}

/// For the player. The cause ends the failure, in the system's or the page's words.
RichText why_not_written(std::string_view failure) {
    const std::string no_space = std::make_error_code(std::errc::no_space_on_device).message();
    if (failure.ends_with(no_space) || failure.ends_with("storage is full"))
        return tr("There is no room left for the save.", "reprise");
    return tr("The save cannot be written.", "reprise");
}

} // namespace

SlotFolder::SlotFolder(std::filesystem::path folder)
    : folder_(std::move(folder)), started_(microseconds_of(std::chrono::system_clock::now())),
      writer_(std::uint64_t{std::random_device{}()} << 32 ^ static_cast<std::uint64_t>(started_)) {}

std::filesystem::path SlotFolder::file_of(const std::string& name) const {
    return folder_ / unreserved_name(name + ".save");
}

std::set<std::string> SlotFolder::names() const {
    std::set<std::string> names;
    std::error_code error_code;
    for (std::filesystem::directory_iterator entry{folder_, error_code}, end; entry != end;
         entry.increment(error_code)) {
        std::string name = entry->path().stem().string();
        // A name that the system reserves was changed.
        std::erase(name, '+');
        if (entry->path().filename() == file_of(name).filename() &&
            (detail::is_slot_name(name) || detail::slot_of_backup(name)))
            names.insert(name);
    }
    return names;
}

std::optional<Injection> SlotFolder::listing(std::set<std::string> known) const {
    const std::size_t count = known.size();
    for (const std::string& name : names()) {
        if (detail::is_slot_name(name)) known.insert(name);
    }
    if (known.size() == count) return std::nullopt;
    return state_injection(detail::type_of<Saves>(), fmt::format(R"({{"slots":{}}})", to_json(known)));
}

std::optional<Injection> SlotFolder::outdated(const Simulation& simulation) const {
    const detail::SaveMetadata& metadata = detail::save_metadata(simulation);
    detail::SlotsOutdated outdated;
    for (const auto& [slot, world] : detail::universe_of(simulation).save_store->slots) {
        if (!detail::is_slot_name(slot)) continue;
        std::optional<detail::SaveLabel> label = label_of_file(file_of(slot));
        if (!label && file_exists(file_of(slot))) label = label_of_file(previous_of(slot));
        const auto carried = metadata.slot_times.find(slot);
        if (label && (carried == metadata.slot_times.end() || carried->second < label->time))
            outdated.slots.insert(slot);
    }
    return outdated.slots.empty() ? std::nullopt : std::optional{event_injection(outdated)};
}

bool SlotFolder::has_other_game(const std::string& game_id) const {
    return std::ranges::any_of(names(), [&](const std::string& name) {
        const std::optional<detail::SaveLabel> label = label_of_file(file_of(name));
        return label && !label->game_id.empty() && label->game_id != game_id;
    });
}

void SlotFolder::before_tick(Simulation& simulation, InputFrame& frame) {
    frame.injections.insert(frame.injections.end(), failures_.begin(), failures_.end());
    failures_.clear();
    written_.clear();
    const auto& queue = simulation.world().get<const detail::SaveRequestQueue>();
    for (const auto& [name, request] : queue.awaited) {
        if ((detail::is_slot_name(name) || detail::slot_of_backup(name)) && file_exists(file_of(name)))
            read(simulation, name, frame);
    }
    if (queue.list_request || (queue.has_listed && !listed_)) {
        frame.injections.push_back(read_labels(simulation));
        listed_ = true;
    }
}

void SlotFolder::read(Simulation& simulation, const std::string& name, InputFrame& frame) {
    detail::SaveMetadata& metadata = detail::save_metadata(simulation);
    std::string bytes;
    // The checksum is tested here, so that a failure names the file and only a save goes into the recording.
    const auto add_file = [&](const std::filesystem::path& file, const std::string& fell_back) {
        bytes = detail::read_stored_file(file.string());
        if (file == file_of(name)) seen_[name] = hash_of_file(bytes);
        const detail::SplitSave save = detail::split_label(detail::bytes_of(bytes), file.string());
        detail::expect_game(save.label, metadata.game_id, file.string());
        metadata.slot_times[name] = save.label.time;
        frame.slot_files.push_back({name, std::string{detail::text_of(save.unlabelled)}, fell_back});
    };
    std::string failure;
    try {
        return add_file(file_of(name), {});
    } catch (const Error& error) {
        failure = error.what();
    }
    // A file of a newer build or of another game is not damaged, so its previous version is no substitute.
    if (!detail::is_intact_save(detail::bytes_of(bytes)) && file_exists(previous_of(name))) {
        try {
            add_file(previous_of(name), without_folder(failure, folder_));
            return warn("{}; its previous version is loaded instead", failure);
        } catch (const Error& error) {
            warn("{}", error.what());
        }
    }
    warn("{}", failure);
    frame.injections.push_back(
        event_injection(LoadFailed{name, without_folder(failure, folder_), why_not_loaded(file_of(name))}));
}

Injection SlotFolder::read_labels(const Simulation& simulation) const {
    const Vec2i picture_size = detail::picture_size_for(simulation.options().screen_size);
    detail::SlotsRead listing;
    for (const std::string& name : names()) {
        std::optional<detail::SaveLabel> label = label_of_file(file_of(name));
        if (!label) label = label_of_file(previous_of(name));
        detail::SlotsRead::File& file = listing.files[name];
        if (!label) continue;
        file = {label->time / 1'000'000, label->summary, !label->picture.colors.empty()};
        if (file.has_picture)
            detail::set_slot_picture(simulation.world().assets(), name, detail::resized(label->picture, picture_size));
    }
    return event_injection(listing);
}

void SlotFolder::after_tick(Simulation& simulation) {
    for (const std::string& name : detail::changed_slots(simulation)) {
        listed_ = false;
        const bool is_saved = detail::universe_of(simulation).save_store->slots.contains(name);
        const auto seen = seen_.contains(name) ? std::optional{seen_.at(name)} : std::nullopt;
        try {
            is_saved ? write(simulation, name) : remove(simulation, name);
            written_[name] = seen;
        } catch (const Error& error) {
            report(simulation, name, error.what());
        }
    }
}

void SlotFolder::undo(const Simulation& simulation, const std::string& reason) {
    for (const auto& [name, seen] : std::exchange(written_, {})) {
        seen_.erase(name);
        if (seen) seen_[name] = *seen;
        report(simulation, name, fmt::format("{}: {}", file_of(name).string(), reason));
    }
}

void SlotFolder::report(const Simulation& simulation, const std::string& name, const std::string& failure) {
    warn("{}", failure);
    failures_.push_back(event_injection(SaveFailed{name, without_folder(failure, folder_), why_not_written(failure)}));
    if (auto still_there = listing(simulation.world().get<Saves>().slots)) failures_.push_back(*still_there);
}

bool SlotFolder::is_awaited(const Simulation& simulation) {
    const auto& queue = simulation.world().get<const detail::SaveRequestQueue>();
    return !queue.awaited.empty() || queue.list_request.has_value();
}

void SlotFolder::adopt(const std::filesystem::path& file) try {
    // Every slot now counts as one that another copy of the game has saved meanwhile.
    started_ = 0;
    const std::string slot = file.stem().string();
    const std::optional<detail::SaveLabel> label = label_of_file(file);
    if (!label || label->writer == 0 || !detail::is_slot_name(slot)) return;
    const std::string bytes = detail::read_stored_file(file.string());
    // If there is no folder after this, the write says why.
    std::error_code ignored;
    std::filesystem::create_directories(folder_, ignored);
    if (file_exists(file_of(slot)) && try_read_file(file_of(slot)) != bytes) back_up(slot, file_of(slot));
    write_file_atomically(file_of(slot).string(), bytes);
    seen_[slot] = hash_of_file(bytes);
} catch (const Error& error) {
    warn("{}", error.what());
}

void SlotFolder::write(Simulation& simulation, const std::string& slot) {
    detail::SaveMetadata& metadata = detail::save_metadata(simulation);
    detail::SaveFile save = detail::make_save(
        detail::universe_of(simulation), *detail::universe_of(simulation).save_store->slots.at(slot), metadata.title);
    save.label = {metadata.game_id, microseconds_of(std::chrono::system_clock::now()), writer_,
                  simulation.world().get<Saves>().details.at(slot).summary};
    if (take_picture)
        save.label.picture =
            detail::resized(take_picture(), detail::picture_size_for(simulation.options().screen_size));
    const detail::Bytes bytes = detail::pack_checked_save(detail::universe_of(simulation), save);

    // If there is no folder after this, the write says why.
    std::error_code ignored;
    std::filesystem::create_directories(folder_, ignored);
    const FolderLock lock{folder_};
    const std::filesystem::path file = file_of(slot), previous = previous_of(slot);
    try {
        const bool is_new = !file_exists(file);
        const std::optional<std::string> old = back_up_unless(simulation, slot, file, Compatibility::whole);
        if (old && compatibility_of(simulation, *old) == Compatibility::whole) back_up_concurrent_save(slot, *old);
        // If the newest cannot be loaded, the previous one has the player's progress, and stays to fall back on.
        back_up_unless(simulation, slot, previous, old ? Compatibility::migrated : Compatibility::whole);
        if (old) keep_previous(previous, *old);
        // The slot was removed by hand or by accident. A new game must not fall back on the old one.
        if (is_new && file_exists(previous)) back_up(slot, previous);
        if (is_new) std::filesystem::remove(previous, ignored);
    } catch (const Error& error) {
        fail("{}: cannot write it: its last version could not be kept: {}", file.string(), error.what());
    }
    write_file_atomically(file.string(), detail::text_of(bytes));

    constexpr std::size_t max_cached = 1000;
    if (compatibilities_.size() > max_cached) compatibilities_.clear();
    compatibilities_[seen_[slot] = detail::hash_bytes(bytes)] = Compatibility::whole;
    metadata.slot_times[slot] = save.label.time;
}

void SlotFolder::remove(const Simulation& simulation, const std::string& name) {
    const FolderLock lock{folder_};
    for (const std::filesystem::path& file : {previous_of(name), file_of(name)}) {
        if (!file_exists(file)) continue;
        const auto bytes =
            detail::is_slot_name(name) ? back_up_unless(simulation, name, file, Compatibility::migrated) : std::nullopt;
        if (bytes && file == file_of(name)) back_up_concurrent_save(name, *bytes);
        std::error_code error_code;
        std::filesystem::remove(file, error_code);
        if (error_code) fail("{}: cannot delete it: {}", file.string(), error_code.message());
    }
    seen_.erase(name);
}

SlotFolder::Compatibility SlotFolder::compatibility_of(const Simulation& simulation, const std::string& bytes) {
    const auto [known, is_new] = compatibilities_.try_emplace(hash_of_file(bytes), Compatibility::incompatible);
    if (!is_new) return known->second;
    const detail::SaveMetadata& metadata = detail::save_metadata(simulation);
    try {
        const detail::SaveFile save = detail::unpack_save(detail::bytes_of(bytes), {});
        detail::expect_game(save.label, metadata.game_id, {});
        const detail::LoadedState loaded =
            detail::load_state(detail::universe_of(simulation), save, detail::LoadAs::slot, {});
        // Another game may have the same types.
        const bool may_be_foreign =
            save.label.game_id.empty() ? save.contents.game != metadata.title : metadata.game_id.empty();
        return known->second = !loaded.losses.empty()              ? Compatibility::with_losses
                               : loaded.migrated || may_be_foreign ? Compatibility::migrated
                                                                   : Compatibility::whole;
    } catch (const Error&) {
        return Compatibility::incompatible;
    }
}

std::optional<std::string> SlotFolder::back_up_unless(const Simulation& simulation, const std::string& slot,
                                                      const std::filesystem::path& file, Compatibility enough) {
    if (!file_exists(file)) return std::nullopt;
    std::optional<std::string> bytes = try_read_file(file);
    const Compatibility compatibility = bytes ? compatibility_of(simulation, *bytes) : Compatibility::incompatible;
    if (compatibility > enough) {
        const auto backup = back_up(slot, file);
        if (compatibility != Compatibility::migrated && reported_backups_.insert(backup).second)
            warn("{} cannot be loaded whole, so it is kept as {}", file.string(), backup.filename().string());
    }
    return compatibility != Compatibility::incompatible ? std::move(bytes) : std::nullopt;
}

std::filesystem::path SlotFolder::back_up(const std::string& slot, const std::filesystem::path& file) const {
    return keep_backup(file, [&](int number) { return file_of(detail::backup_name(slot, number)); });
}

void SlotFolder::back_up_concurrent_save(const std::string& slot, const std::string& bytes) {
    const detail::SaveLabel label = detail::read_save_label(detail::bytes_of(bytes));
    const auto seen = seen_.find(slot);
    if (seen != seen_.end() ? seen->second == hash_of_file(bytes) : label.time < started_) return;
    // One backup for each run of the other copy is enough: each of its files supersedes its last.
    std::filesystem::path& backup = concurrent_backups_[{slot, label.writer}];
    const std::optional<detail::SaveLabel> kept = backup.empty() ? std::nullopt : label_of_file(backup);
    if (kept && kept->writer == label.writer) return write_file_atomically(backup.string(), bytes);
    backup = back_up(slot, file_of(slot));
    warn("{} was saved by another copy of the game meanwhile; that is kept as {}", file_of(slot).string(),
         backup.filename().string());
}

} // namespace reprise
