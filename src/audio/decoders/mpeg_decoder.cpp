#include "assets/internal.hpp"
#include "audio/decoders/formats.hpp"
#include "audio/decoders/memory_file.hpp"

#ifdef REPRISE_HAS_MPG123

#include <mpg123.h>

namespace reprise {
namespace {

using Mpg123 = std::unique_ptr<mpg123_handle, void (*)(mpg123_handle*)>;

Mpg123 new_mpg123() {
    Mpg123 handle{mpg123_new(nullptr, nullptr), mpg123_delete};
    if (!handle) throw std::bad_alloc();
    mpg123_param(handle.get(), MPG123_ADD_FLAGS, MPG123_QUIET, 0);
    mpg123_param(handle.get(), MPG123_RESYNC_LIMIT, -1, 0);
    return handle;
}

/// A handle that is given the bytes but not their number, and so guesses no length from it.
Mpg123 mpg123_fed_with(std::string_view bytes) {
    Mpg123 handle = new_mpg123();
    mpg123_param(handle.get(), MPG123_REMOVE_FLAGS, MPG123_GAPLESS, 0);
    mpg123_open_feed(handle.get());
    mpg123_feed(handle.get(), reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
    return handle;
}

/// Frames of one rate that follow each other.
struct MpegRun {
    /// From here to `first_frame` lie tags, padding and the Xing header.
    std::size_t begin = 0;
    std::size_t first_frame = 0;
    std::size_t end = 0;
    int rate = 0;
    int channels = 0;
    long frames = 0;
};

/// The bytes of a cover can look like a frame or two, but not like so many in a row.
constexpr long sure_run = 4;

struct MpegScan {
    std::vector<MpegRun> runs{};
    /// By the Xing header; without one, 1 at most.
    long stated_frames = 0;
};

/// Finds the frames without decoding them, up to as many as a Xing header states. A first run needs `fewest` to count.
MpegScan scan_mpeg(std::string_view bytes, long fewest) {
    const Mpg123 handle = mpg123_fed_with(bytes);
    MpegScan scan;
    MpegRun run;
    const auto keep_run = [&] {
        if (run.frames >= (scan.runs.empty() ? fewest : sure_run)) scan.runs.push_back(run);
    };
    for (long found = 0; scan.stated_frames <= 1 || found < scan.stated_frames; ++found) {
        const int status = mpg123_framebyframe_next(handle.get());
        mpg123_frameinfo frame{};
        if (status != MPG123_OK && status != MPG123_NEW_FORMAT) break;
        if (mpg123_info(handle.get(), &frame) != MPG123_OK) break;
        if (found == 0) scan.stated_frames = mpg123_framelength(handle.get());
        const auto at = static_cast<std::size_t>(mpg123_framepos(handle.get()));
        if (at != run.end || frame.rate != run.rate) {
            keep_run();
            run = {.begin = run.end, .first_frame = at, .rate = static_cast<int>(frame.rate)};
        }
        run.end = std::min(at + frame.framesize, bytes.size());
        run.channels = std::max(run.channels, frame.mode == MPG123_M_MONO ? 1 : 2);
        ++run.frames;
    }
    keep_run();
    return scan;
}

/// Whether two headers of raw AAC follow each other at the start.
bool is_adts(std::string_view bytes) {
    const auto has_header = [&](std::size_t at) { return (big_endian(bytes, at, 2) & 0xfff6) == 0xfff0; };
    const std::size_t frame_size = big_endian(bytes, 3, 3) >> 5 & 0x1fff;
    return has_header(0) && frame_size > 0 && has_header(frame_size);
}

/// Other codings hold false frames too, and a steady tone in them can make several in a row. So a short run that no
/// Xing header vouches for must make up most of the bytes that are neither tags nor padding.
bool is_false_match(std::string_view bytes, const MpegScan& scan) {
    if (is_adts(bytes)) return true;
    constexpr long sure_run_after_other_bytes = 32;
    const MpegRun& run = scan.runs.front();
    const long sure = run.first_frame == 0 ? sure_run : sure_run_after_other_bytes;
    if (scan.runs.size() > 1 || run.frames >= sure || scan.stated_frames > 1) return false;
    for (const char* tag : {"ID3", "APETAGEX", "TAG"}) bytes = bytes.substr(0, bytes.find(tag, run.end));
    const std::size_t size = bytes.find_last_not_of('\0') + 1;
    return 2 * (run.end - run.first_frame) <= size;
}

/// mpg123 passes over damage without a word.
void check_mpeg(const EncodedSound& sound, const MpegScan& scan) {
    long frames = 0;
    for (const MpegRun& run : scan.runs) frames += run.frames;
    for (std::size_t i = 1; i < scan.runs.size(); ++i) {
        const std::size_t from = scan.runs[i - 1].end;
        const std::string_view gap = sound.bytes.substr(from, scan.runs[i].first_frame - from);
        const bool is_tag = gap.starts_with("ID3") || gap.starts_with("TAG") || gap.starts_with("APETAGEX");
        const bool is_padding = gap.find_first_not_of('\0') == std::string_view::npos;
        if (frames < scan.stated_frames || !(is_tag || is_padding)) {
            fail("{}: the sound is damaged at byte {}", sound.name, sound.offset + from);
        }
    }
    // Encoders differ on whether the Xing header counts as a frame, and editors that trim leave it as it was.
    if (frames + 1 < scan.stated_frames - scan.stated_frames / 10) {
        fail_as_cut_short(sound.name, sound.offset + sound.bytes.size());
    }
}

std::vector<MpegRun> joined_by_rate(const std::vector<MpegRun>& runs) {
    std::vector<MpegRun> joined;
    for (const MpegRun& run : runs) {
        if (joined.empty() || joined.back().rate != run.rate)
            joined.push_back(run);
        else
            joined.back().frames += run.frames;
        joined.back().end = run.end;
        joined.back().channels = std::max(joined.back().channels, run.channels);
    }
    return joined;
}

/// MP3, through libmpg123. It takes off the encoder's delay and padding if a LAME header states them.
class MpegDecoder final : public FormatDecoder {
public:
    MpegDecoder(const EncodedSound& sound, const MpegRun& part)
        : FormatDecoder(sound), memory_{sound.bytes.substr(part.begin, part.end - part.begin)} {
        mpg123_handle* const handle = handle_.get();
        // A frame draws on the bytes of those before it: of many, at a low bit rate.
        constexpr long pre_roll = 32;
        mpg123_param(handle, MPG123_PREFRAMES, pre_roll, 0);
        mpg123_format_none(handle);
        mpg123_format(handle, part.rate, part.channels == 1 ? MPG123_MONO : MPG123_STEREO, MPG123_ENC_FLOAT_32);
        mpg123_replace_reader_handle(
            handle,
            [](void* file, void* to, std::size_t size) -> mpg123_ssize_t {
                return MemoryFile::of(file).read(to, size);
            },
            [](void* file, off_t to, int whence) -> off_t { return MemoryFile::of(file).seek(to, whence); }, nullptr);
        if (mpg123_open_handle(handle, &memory_) != MPG123_OK) throw Error(last_error());
        format_ = {part.rate, part.channels, static_cast<std::uint64_t>(std::max<off_t>(measure_part(part.frames), 0))};
    }

    std::size_t read(std::span<float> samples) override {
        std::size_t size = 0;
        int status = MPG123_NEW_FORMAT;
        while (status == MPG123_NEW_FORMAT && size == 0) {
            status = mpg123_read(handle_.get(), samples.data(), samples.size_bytes(), &size);
        }
        if (status == MPG123_ERR) damage_ = last_error();
        return size / sizeof(float) / format_.channels;
    }

    void seek(std::uint64_t frame) override {
        mpg123_seek(handle_.get(), static_cast<off_t>(std::min(frame, format_.frames)), SEEK_SET);
    }

private:
    std::string last_error() const {
        return fmt::format("{}: the sound is damaged: {}", name(), mpg123_strerror(handle_.get()));
    }

    /// The length in samples, given the number of MPEG frames that there really are.
    off_t measure_part(long frames) {
        mpg123_handle* const handle = handle_.get();
        const off_t stated_frames = mpg123_framelength(handle);
        long delay = -1;
        mpg123_getstate(handle, MPG123_ENC_DELAY, &delay, nullptr);
        // A scan that finds fewer frames than the header states makes mpg123 leave the delay in.
        if (delay >= 0 && frames < stated_frames) {
            constexpr long decoder_delay = 529;
            return std::min<off_t>(mpg123_length(handle), frames * mpg123_spf(handle) - delay - decoder_delay);
        }
        if (mpg123_scan(handle) != MPG123_OK) throw Error(last_error());
        return mpg123_length(handle);
    }

    MemoryFile memory_;
    Mpg123 handle_ = new_mpg123();
};

} // namespace

std::unique_ptr<AudioDecoder> open_mpeg(const EncodedSound& sound) {
    // In a file made by joining others, each has its own Xing header, and may have its own rate.
    std::vector<std::unique_ptr<AudioDecoder>> parts;
    EncodedSound rest = sound;
    while (true) {
        const MpegScan scan = scan_mpeg(rest.bytes, parts.empty() ? 2 : sure_run);
        if (scan.runs.empty() || (parts.empty() && is_false_match(rest.bytes, scan))) break;
        check_mpeg(rest, scan);
        for (const MpegRun& part : joined_by_rate(scan.runs)) {
            check_part_count(sound.name, parts.size() + 1);
            parts.push_back(mixed_down(std::make_unique<MpegDecoder>(rest, part)));
        }
        rest.offset += scan.runs.back().end;
        rest.bytes.remove_prefix(scan.runs.back().end);
    }
    if (parts.empty()) {
        fail("{}: not a WAV, Ogg, MP3 or FLAC sound, or a damaged one; if it is in another format, such as AAC, "
             "convert it: ffmpeg -i FILE sound.ogg",
             sound.name);
    }
    std::unique_ptr<AudioDecoder> whole = concatenated(std::move(parts));
    whole->mark_as_mpeg();
    return whole;
}

} // namespace reprise

#else

namespace reprise {

std::unique_ptr<AudioDecoder> open_mpeg(const EncodedSound& sound) {
    fail("{}: not a WAV, Ogg or FLAC sound, and this build has no MP3 decoder (libmpg123); convert it: ffmpeg -i FILE "
         "sound.ogg, or `reprise pack --target windows` in a build that has one",
         sound.name);
}

} // namespace reprise

#endif
