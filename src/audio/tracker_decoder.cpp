#include "audio/decoder.hpp"
#include "audio/mixer.hpp"
#include "core/fail.hpp"

#include <libopenmpt/libopenmpt.h>

#include <algorithm>

namespace reprise {
namespace {

/// MOD, XM, S3M, IT and their kin, through libopenmpt.
class TrackerDecoder final : public Decoder {
public:
    TrackerDecoder(const std::string& name, const std::string& bytes)
        : module_(openmpt_module_create_from_memory2(bytes.data(), bytes.size(), openmpt_log_func_silent, nullptr,
                                                     nullptr, nullptr, nullptr, nullptr, nullptr),
                  openmpt_module_destroy) {
        if (!module_) fail("{}: not a tracker module, or a damaged one", name);
        // A module that never ends states an infinite length.
        constexpr double day = 24 * 60 * 60;
        const double seconds = std::min(openmpt_module_get_duration_seconds(module_.get()), day);
        format_ = {Mixer::rate, 2, static_cast<std::uint64_t>(seconds * Mixer::rate)};
    }

    std::size_t read(std::span<float> samples) override {
        return openmpt_module_read_interleaved_float_stereo(module_.get(), Mixer::rate, samples.size() / 2,
                                                            samples.data());
    }

    void seek(std::uint64_t frame) override {
        openmpt_module_set_position_seconds(module_.get(), static_cast<double>(frame) / Mixer::rate);
    }

    void follow_loop_point() override { openmpt_module_set_repeat_count(module_.get(), -1); }

private:
    std::unique_ptr<openmpt_module, void (*)(openmpt_module*)> module_;
};

} // namespace

std::unique_ptr<Decoder> open_tracker_module(const std::string& name, const std::string& bytes) {
    return std::make_unique<TrackerDecoder>(name, bytes);
}

} // namespace reprise
