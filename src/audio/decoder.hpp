#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>

namespace reprise {

/// Turns a sound file in memory into samples, a piece at a time.
class Decoder {
public:
    struct Format {
        static constexpr std::uint64_t unknown = UINT64_MAX;

        int rate = 0;
        int channels = 0;
        std::uint64_t frames = 0;
        /// Otherwise `frames` is an estimate, or `unknown` if the file does not say.
        bool length_is_exact = false;
    };

    virtual ~Decoder() = default;

    const Format& format() const { return format_; }
    /// Empty unless `read` has met damage, and then a message that names the file.
    const std::string& damage() const { return damage_; }

    /// Fills `samples` with interleaved frames and returns their number, which falls short only at the end or at
    /// damage.
    virtual std::size_t read(std::span<float> samples) = 0;
    virtual void seek(std::uint64_t frame) = 0;
    /// Makes `read` go on without end, if the format has a loop point of its own.
    virtual void follow_loop_point() {}
    /// Whether the sound reaches as far as that frame, without decoding all before it. The position is lost.
    virtual bool holds(std::uint64_t frame) { return frame < format_.frames; }
    /// Throws an `Error` if the file lacks its end or fails a checksum. The position is lost.
    virtual void check_whole() {}

protected:
    Format format_;
    std::string damage_;
};

/// Throws an `Error` that starts with `name` if the bytes are no sound that can be played.
std::unique_ptr<Decoder> open_decoder(const std::string& name, std::shared_ptr<const std::string> bytes);

std::unique_ptr<Decoder> open_sampled(const std::string& name, std::shared_ptr<const std::string> bytes);
std::unique_ptr<Decoder> open_tracker_module(const std::string& name, const std::string& bytes);

} // namespace reprise
