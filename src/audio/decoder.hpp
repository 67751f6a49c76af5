#pragma once

#include "audio/loop_tags.hpp"
#include "core/internal.hpp"

#include <cstdint>
#include <memory>
#include <span>
#include <string>

namespace reprise {

/// Turns a sound file in memory into samples, a piece at a time.
class AudioDecoder : NonCopyable {
public:
    struct Format {
        static constexpr std::uint64_t unknown = UINT64_MAX;

        int rate = 0;
        int channels = 0;
        /// `unknown` if only decoding it all can tell.
        std::uint64_t frames = 0;

        bool operator==(const Format&) const = default;
    };

    virtual ~AudioDecoder() = default;

    const Format& format() const { return format_; }
    const LoopTags& loop_tags() const { return loop_tags_; }
    /// Empty unless `read` has met damage, and then a message that names the file.
    const std::string& damage() const { return damage_; }
    /// Empty unless the file plays in spite of a defect that its user should hear of.
    const std::string& warning() const { return warning_; }
    void set_warning(std::string warning) { warning_ = std::move(warning); }
    /// Whether libmpg123 does the decoding, which not every build has.
    bool is_mpeg() const { return is_mpeg_; }
    void mark_as_mpeg() { is_mpeg_ = true; }

    /// Writes interleaved frames to the start of `samples` and returns their number, which is 0 only at the end.
    virtual std::size_t read(std::span<float> samples) = 0;
    /// Goes to exactly this frame.
    virtual void seek(std::uint64_t frame) = 0;
    /// If the format has its own way to loop, makes `read` go on without end and `seek` count repeats.
    virtual bool loop_by_itself() { return false; }

    /// Decodes and drops so many frames, or the rest, and returns their number.
    std::uint64_t skip(std::uint64_t frames);
    /// The number of frames, counted by decoding them if need be. The position is then the start.
    std::uint64_t measure();

protected:
    Format format_;
    LoopTags loop_tags_;
    std::string damage_;
    std::string warning_;
    bool is_mpeg_ = false;
};

/// Tells the format by the content, and mixes it down to mono or stereo. Throws an `Error` that starts with `name` if
/// the bytes are no sound that can be played. They must outlive the decoder.
std::unique_ptr<AudioDecoder> open_decoder(const std::string& name, std::string_view bytes);

} // namespace reprise
