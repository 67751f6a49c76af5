#include "audio/decoders/formats.hpp"
#include "audio/mixer.hpp"

#include <libopenmpt/libopenmpt.h>

#include <algorithm>
#include <cmath>

namespace reprise {
namespace {

/// MOD, XM, S3M, IT and the like, through libopenmpt.
class TrackerDecoder final : public AudioDecoder {
public:
    TrackerDecoder(const std::string& name, std::string_view bytes)
        : module_(openmpt_module_create_from_memory2(bytes.data(), bytes.size(), openmpt_log_func_silent, nullptr,
                                                     nullptr, nullptr, nullptr, nullptr, nullptr),
                  openmpt_module_destroy) {
        if (!module_) fail("{}: not a tracker module, or a damaged one", name);
        // Notes that began before the place of a seek go on sounding.
        openmpt_module_ctl_set_boolean(module_.get(), "seek.sync_samples", 1);
        format_ = {Mixer::rate, 2, frames_in(openmpt_module_get_duration_seconds(module_.get()))};
        if (stated_size(bytes) > bytes.size()) {
            warning_ = fmt::format(
                "the module is cut short after {} bytes, so some notes may be silent; copy or save it again",
                bytes.size());
        }
    }

    std::size_t read(std::span<float> samples) override {
        return openmpt_module_read_interleaved_float_stereo(module_.get(), Mixer::rate, samples.size() / 2,
                                                            samples.data());
    }

    void seek(std::uint64_t frame) override {
        if (loops_ && frame >= format_.frames && format_.frames > 0) {
            const std::uint64_t restart = find_restart();
            frame = restart + (frame - restart) % (format_.frames - restart);
        }
        go_to(frame);
    }

    bool loop_by_itself() override {
        openmpt_module_set_repeat_count(module_.get(), -1);
        loops_ = true;
        return true;
    }

    /// Plays across the end, to see where the module goes from there.
    std::uint64_t find_restart() {
        constexpr std::uint64_t within_a_row = Mixer::rate / 100;
        go_to(format_.frames + within_a_row);
        const int order = openmpt_module_get_current_order(module_.get());
        const int row = openmpt_module_get_current_row(module_.get());
        const std::uint64_t restart = frames_in(openmpt_module_set_position_order_row(module_.get(), order, row));
        return restart + within_a_row < format_.frames ? restart : 0;
    }

private:
    std::uint64_t stated_size(std::string_view bytes) const {
        openmpt_module* const song = module_.get();
        const std::unique_ptr<const char, void (*)(const char*)> type(openmpt_module_get_metadata(song, "type"),
                                                                      openmpt_free_string);
        constexpr int mod_samples = 31;
        if (type && std::string_view(type.get()) == "mod" && openmpt_module_get_num_samples(song) == mod_samples)
            return stated_mod_size(bytes, openmpt_module_get_num_patterns(song), openmpt_module_get_num_channels(song));
        return stated_module_size(bytes);
    }

    static std::uint64_t frames_in(double seconds) {
        // A module that never ends states an infinite length.
        constexpr double day = 24 * 60 * 60;
        return std::llround(std::min(seconds, day) * Mixer::rate);
    }

    /// libopenmpt goes to the start of a row, so the rest of the way is played.
    void go_to(std::uint64_t frame) {
        const double early = std::max(static_cast<double>(frame) / Mixer::rate - 2, 0.0);
        const std::uint64_t reached = frames_in(openmpt_module_set_position_seconds(module_.get(), early));
        if (reached < frame) skip(std::min<std::uint64_t>(frame - reached, 4 * Mixer::rate));
    }

    std::unique_ptr<openmpt_module, void (*)(openmpt_module*)> module_;
    bool loops_ = false;
};

std::unique_ptr<AudioDecoder> open_tracker_module(const EncodedSound& sound) {
    return std::make_unique<TrackerDecoder>(sound.name, sound.bytes);
}

} // namespace

constexpr detail::SoundFormat detail::tracker_reader{open_tracker_module};

std::uint64_t restart_of_module(const std::string& name, std::string_view bytes) {
    TrackerDecoder decoder(name, bytes);
    decoder.loop_by_itself();
    return decoder.find_restart();
}

} // namespace reprise
