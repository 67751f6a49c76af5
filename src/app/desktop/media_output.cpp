#include "app/outputs.hpp"

#include "core/internal.hpp"
#include "os/internal.hpp"

#include <reprise/audio/wav.hpp>

namespace reprise {
namespace {

bool names_a_gif(const std::string& file) {
    const std::string ending = std::filesystem::path{file}.extension().string();
    if (equal_ignoring_case(ending, ".gif")) return true;
    if (equal_ignoring_case(ending, ".mp4")) return false;
    fail("--video {}: the name must end in .mp4 or .gif", file);
}

/// Without the prefix, ffmpeg would read a name with a colon or a leading dash as a protocol or an option.
std::string ffmpeg_file(const std::string& file) { return "file:" + file; }

/// H.264 halves the resolution of colour and wants even sides, so small pixels are enlarged by an even factor.
std::string mp4_filters(Vec2i size) {
    constexpr int least_width = 1280, least_height = 720;
    int factor = 1;
    while (size.x * factor < least_width && size.y * factor < least_height) factor += factor == 1 ? 1 : 2;
    return fmt::format("scale=iw*{0}:ih*{0}:flags=neighbor+accurate_rnd:out_color_matrix=bt709,format=yuv444p,"
                       "pad=ceil(iw/2)*2:ceil(ih/2)*2",
                       factor);
}

/// The file of `--video`. One ffmpeg packs the frames as they come; at the end another adds the sound, or the palette.
/// Every call throws an `Error` if ffmpeg is missing or fails.
class Video {
public:
    /// The end of `file` says whether it is an MP4 or a GIF. `simulation` must outlive this.
    Video(std::string file, Simulation& simulation, const ScreenOptions& screen)
        : file_(std::move(file)), is_gif_(names_a_gif(file_)),
          // Viewers slow down a GIF that has more than 50 frames a second.
          ticks_a_frame_(is_gif_ ? (simulation.options().ticks_per_second + 49) / 50 : 1) {
        const std::string size = fmt::format("{}x{}", screen.size.x, screen.size.y);
        const std::string rate = fmt::format("{}/{}", simulation.options().ticks_per_second, ticks_a_frame_);
        std::vector<std::string> arguments{"-f", "rawvideo", "-pixel_format", "rgb0", "-video_size", size, "-framerate",
                                           rate, "-i",       "pipe:0"};
        if (is_gif_) {
            arguments.insert(arguments.end(),
                             {"-c:v", "ffv1", "-f", "nut", ffmpeg_file(scratch_ / "picture"), "-vf", "palettegen",
                              "-c:v", "rawvideo", "-f", "nut", ffmpeg_file(scratch_ / "palette")});
        } else {
            arguments.insert(arguments.end(),
                             {"-vf", mp4_filters(screen.size), "-c:v", "libx264", "-preset", "veryfast", "-crf", "18",
                              "-pix_fmt", "yuv420p", "-colorspace", "bt709", "-color_primaries", "bt709", "-color_trc",
                              "iec61966-2-1", "-f", "mp4", ffmpeg_file(scratch_ / "picture")});
            sound_.emplace(scratch_ / "sound.wav");
        }
        start_ffmpeg(arguments);
        presenter_.emplace(simulation, screen);
    }

    ~Video() {
        context_.use([this] { presenter_.reset(); });
    }

    bool has_sound() const { return !is_gif_; }

    /// Takes the picture after a tick, and that tick's samples if it `has_sound`.
    void add_tick(std::span<const float> samples) {
        if (sound_) sound_->write(samples);
        if (ticks_++ % ticks_a_frame_ != 0) return;
        Pixels frame;
        context_.use([&] {
            presenter_->compose();
            frame = presenter_->capture();
        });
        if (ffmpeg_->write(std::as_bytes(std::span{frame.colors}))) return;
        wait_for_ffmpeg();
        fail("--video {}: ffmpeg stopped before the run's end", file_);
    }

    void finish() {
        if (ticks_ == 0) fail("--video {}: the run had no tick to show", file_);
        sound_.reset();
        wait_for_ffmpeg();
        const std::string picture = ffmpeg_file(scratch_ / "picture");
        if (is_gif_) {
            start_ffmpeg({"-i", picture, "-i", ffmpeg_file(scratch_ / "palette"), "-lavfi",
                          "paletteuse=dither=none:diff_mode=rectangle", "-f", "gif", ffmpeg_file(file_)});
        } else {
            start_ffmpeg({"-i", picture, "-i", ffmpeg_file(scratch_ / "sound.wav"), "-c:v", "copy", "-c:a", "aac",
                          "-b:a", "160k", "-movflags", "+faststart", "-f", "mp4", ffmpeg_file(file_)});
        }
        wait_for_ffmpeg();
    }

private:
    void start_ffmpeg(const std::vector<std::string>& arguments) {
        std::vector<std::string> command{"ffmpeg", "-nostdin", "-loglevel", "error", "-xerror", "-y"};
        command.insert(command.end(), arguments.begin(), arguments.end());
        try {
            ffmpeg_.emplace(std::move(command), scratch_ / "log");
        } catch (const Error& error) {
            fail("--video needs the program ffmpeg in PATH ({}); on Debian: apt-get install ffmpeg", error.what());
        }
    }

    void wait_for_ffmpeg() {
        const ProcessEnding ending = ffmpeg_->wait();
        // Some write errors leave ffmpeg's status at 0, but it is told to print nothing but errors.
        const std::string log = log_tail(scratch_ / "log");
        if (ending.succeeded() && log.find("Error") == std::string::npos) return;
        fail("--video {}: ffmpeg failed, with {}:\n{}", file_, ending.text(), log);
    }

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

class MediaOutput final : public TickConsumer {
public:
    MediaOutput(Simulation& simulation, const RunOptions& options, const Game& game, std::function<void(Tick)> remake)
        : remake_(std::move(remake)) {
        if (!options.audio.empty()) wav_.emplace(options.audio);
        if (!options.video.empty()) video_.emplace(options.video, simulation, screen_options_of(game));
        if (wav_ || video_->has_sound()) soundtrack_.emplace(simulation, SoundtrackOptions{game.options().voices});
    }

    void before_repeat(Run&) override { repeated_ = true; }

    void before_tick(Run&) override {
        // The sounds of the ticks that were watched again are in the files already.
        if (std::exchange(repeated_, false) && soundtrack_) soundtrack_->skip();
    }

    void after_tick(Run& run) override {
        end_ = run.simulation().tick();
        std::span<const float> samples;
        if (soundtrack_) {
            const auto& settings = run.simulation().world().get<Settings>();
            soundtrack_->set_volumes(volumes_of(settings), settings.bus_volumes);
            samples = soundtrack_->mix_tick();
        }
        if (wav_) wav_->write(samples);
        if (video_) video_->add_tick(samples);
    }

    void cut(Run& run) override {
        const Tick tick = run.simulation().tick();
        if (tick < first_dropped_.value_or(end_)) first_dropped_ = tick;
    }

    void finish(Run&) override {
        wav_.reset();
        if (video_) video_->finish();
        if (first_dropped_) remake_(*first_dropped_);
    }

private:
    std::function<void(Tick)> remake_;
    std::optional<Soundtrack> soundtrack_;
    std::optional<WavWriter> wav_;
    std::optional<Video> video_;
    /// The tick after the last in its files.
    Tick end_ = 0;
    std::optional<Tick> first_dropped_;
    bool repeated_ = false;
};

} // namespace

std::unique_ptr<TickConsumer> make_media_output(Simulation& simulation, const RunOptions& options, const Game& game,
                                                std::function<void(Tick)> remake) {
    return std::make_unique<MediaOutput>(simulation, options, game, std::move(remake));
}

} // namespace reprise
