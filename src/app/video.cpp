#include "app/video.hpp"

#include "assets/internal.hpp"
#include "core/internal.hpp"

#include <reprise/sim/simulation.hpp>

namespace reprise {
namespace {

bool names_a_gif(const std::string& file) {
    const std::string ending = std::filesystem::path{file}.extension();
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

} // namespace

Video::Video(std::string file, Simulation& simulation, const ScreenOptions& screen)
    : file_(std::move(file)), is_gif_(names_a_gif(file_)),
      // Viewers slow down a GIF that has more than 50 frames a second.
      ticks_a_frame_(is_gif_ ? (simulation.options().ticks_per_second + 49) / 50 : 1) {
    const std::string size = fmt::format("{}x{}", screen.size.x, screen.size.y);
    const std::string rate = fmt::format("{}/{}", simulation.options().ticks_per_second, ticks_a_frame_);
    std::vector<std::string> arguments{"-f", "rawvideo", "-pixel_format", "rgb0", "-video_size", size, "-framerate",
                                       rate, "-i",       "pipe:0"};
    if (is_gif_) {
        arguments.insert(arguments.end(),
                         {"-c:v", "ffv1", "-f", "nut", ffmpeg_file(scratch_ / "picture"), "-vf", "palettegen", "-c:v",
                          "rawvideo", "-f", "nut", ffmpeg_file(scratch_ / "palette")});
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

Video::~Video() {
    context_.use([this] { presenter_.reset(); });
}

void Video::add_tick(std::span<const float> samples) {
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

void Video::finish() {
    if (ticks_ == 0) fail("--video {}: the run had no tick to show", file_);
    sound_.reset();
    wait_for_ffmpeg();
    const std::string picture = ffmpeg_file(scratch_ / "picture");
    if (is_gif_) {
        start_ffmpeg({"-i", picture, "-i", ffmpeg_file(scratch_ / "palette"), "-lavfi",
                      "paletteuse=dither=none:diff_mode=rectangle", "-f", "gif", ffmpeg_file(file_)});
    } else {
        start_ffmpeg({"-i", picture, "-i", ffmpeg_file(scratch_ / "sound.wav"), "-c:v", "copy", "-c:a", "aac", "-b:a",
                      "160k", "-movflags", "+faststart", "-f", "mp4", ffmpeg_file(file_)});
    }
    wait_for_ffmpeg();
}

void Video::start_ffmpeg(const std::vector<std::string>& arguments) {
    std::vector<std::string> command{"ffmpeg", "-nostdin", "-loglevel", "error", "-xerror", "-y"};
    command.insert(command.end(), arguments.begin(), arguments.end());
    try {
        ffmpeg_.emplace(std::move(command), scratch_ / "log");
    } catch (const Error& error) {
        fail("--video needs the program ffmpeg in PATH ({}); on Debian: apt-get install ffmpeg", error.what());
    }
}

void Video::wait_for_ffmpeg() {
    const ProcessEnding ending = ffmpeg_->wait();
    // Some write errors leave ffmpeg's status at 0, but it is told to print nothing but errors.
    const std::string log = log_tail(scratch_ / "log");
    if (ending.succeeded() && log.find("Error") == std::string::npos) return;
    fail("--video {}: ffmpeg failed, with {}:\n{}", file_, ending.text(), log);
}

} // namespace reprise
