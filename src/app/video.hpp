#pragma once

#include "os/internal.hpp"
#include "platform/internal.hpp"

#include <reprise/audio/wav.hpp>
#include <reprise/render/presenter.hpp>

namespace reprise {

/// The file of `--video`. One ffmpeg packs the frames as they come; at the end another adds the sound, or the palette.
/// Every call throws an `Error` if ffmpeg is missing or fails.
class Video {
public:
    /// The end of `file` says whether it is an MP4 or a GIF. `simulation` must outlive this.
    Video(std::string file, Simulation& simulation, const ScreenOptions& screen);
    ~Video();

    bool has_sound() const { return !is_gif_; }
    /// Takes the picture after a tick, and that tick's samples if it `has_sound`.
    void add_tick(std::span<const float> samples);
    void finish();

private:
    void start_ffmpeg(const std::vector<std::string>& arguments);
    void wait_for_ffmpeg();

    std::string file_;
    bool is_gif_;
    int ticks_a_frame_;
    std::uint64_t ticks_ = 0;
    ScratchFolder scratch_;
    SecondaryContext context_;
    std::optional<ChildProcess> ffmpeg_;
    std::optional<WavWriter> sound_;
    std::optional<Presenter> presenter_;
};

} // namespace reprise
