#include "assets/internal.hpp"
#include "audio/decoders/formats.hpp"
#include "audio/decoders/memory_file.hpp"
#include "audio/desktop/sound_file.hpp"

namespace reprise {
namespace {

/// WAV and the like, through libsndfile.
class WavDecoder final : public FormatDecoder {
public:
    struct Chunk {
        std::size_t offset = 0;
        std::uint64_t stated_size = 0;
        std::string_view bytes{};
    };

    explicit WavDecoder(EncodedSound sound) : FormatDecoder(std::move(sound)), memory_{sound_.bytes} {
        open();
        format_ = {info_.samplerate, info_.channels, static_cast<std::uint64_t>(info_.frames)};
        if ((info_.format & SF_FORMAT_SUBMASK) == SF_FORMAT_GSM610) {
            // libsndfile takes the byte that pads an odd number of blocks for one more.
            constexpr std::size_t block_size = 65, block_frames = 320;
            const std::size_t blocks = chunk("data").bytes.size() / block_size;
            if (blocks > 0) format_.frames = blocks * block_frames;
        }
        read_loop_tags();
    }

    std::size_t read(std::span<float> samples) override {
        const std::uint64_t wanted = std::min<std::uint64_t>(samples.size() / format_.channels, format_.frames - next_);
        const std::size_t frames = sf_readf_float(file_.get(), samples.data(), static_cast<sf_count_t>(wanted));
        next_ += frames;
        return frames;
    }

    void seek(std::uint64_t frame) override {
        if (info_.seekable) {
            next_ = std::min(frame, format_.frames);
            sf_seek(file_.get(), static_cast<sf_count_t>(next_), SEEK_SET);
        } else {
            open();
            next_ = 0;
            skip(frame);
        }
    }

    /// Nothing if it is missing or empty.
    Chunk chunk(std::string_view id) {
        SF_CHUNK_INFO info{};
        info.id_size = id.copy(info.id, sizeof info.id - 1);
        const SF_CHUNK_ITERATOR* found = sf_get_chunk_iterator(file_.get(), &info);
        if (!found || sf_get_chunk_size(found, &info) != SF_ERR_NO_ERROR || info.datalen == 0) return {};
        const std::uint64_t size = info.datalen;
        // libsndfile tells where a chunk lies only by reading from it.
        char first = 0;
        info.data = &first;
        info.datalen = 1;
        sf_get_chunk_data(found, &info);
        return {last_read_at_, size, sound_.bytes.substr(last_read_at_, size)};
    }

    /// libsndfile reads what there is without a word. Writers get either size wrong, so only the two together count.
    bool is_cut_short() {
        const bool is_aiff = sound_.bytes.starts_with("FORM");
        Chunk samples = chunk(is_aiff ? "SSND" : "data");
        std::uint64_t whole = chunk(sound_.bytes.substr(0, 4)).stated_size;
        if (const Chunk sizes = chunk("ds64"); !sizes.bytes.empty()) {
            whole = little_endian(sizes.bytes, 0, 8);
            samples.stated_size = little_endian(sizes.bytes, 8, 8);
        }
        // A program that writes to a pipe states a huge size, and some count the first 8 bytes in.
        constexpr std::uint64_t unknown = 0x7f000000;
        return whole > sound_.bytes.size() && samples.stated_size < unknown &&
               samples.offset + samples.stated_size > sound_.bytes.size();
    }

    bool holds_mpeg() const {
        const int coding = info_.format & SF_FORMAT_SUBMASK;
        // libsndfile adds the bits of the layer that it finds to those of the layer that the header states.
        return coding == SF_FORMAT_MPEG_LAYER_III || coding == (SF_FORMAT_MPEG_LAYER_III | SF_FORMAT_MPEG_LAYER_II);
    }
    /// Before any `read`, where the samples begin.
    std::size_t position() const { return memory_.position; }

    ChannelLayout layout() override {
        const std::string_view header = chunk("fmt ").bytes;
        constexpr std::uint64_t extensible = 0xfffe;
        const std::uint32_t mask = little_endian(header, 0, 2) == extensible ? little_endian(header, 20, 4) : 0;
        return mask != 0 ? layout_of_mask(mask) : wav_layout(format_.channels);
    }

private:
    static WavDecoder& of(void* self) { return *static_cast<WavDecoder*>(self); }

    sf_count_t read_bytes(void* to, sf_count_t count) {
        last_read_at_ = memory_.position;
        const std::size_t size = memory_.read(to, count);
        // libsndfile refuses a file whose PEAK chunk is left over from another number of channels, so it gets none.
        const std::string_view skipped = "JUNK";
        if (!file_ && sound_.bytes.substr(last_read_at_, size) == "PEAK") skipped.copy(static_cast<char*>(to), size);
        return static_cast<sf_count_t>(size);
    }

    void open() {
        SF_VIRTUAL_IO io{};
        io.get_filelen = [](void* self) -> sf_count_t { return of(self).memory_.size(); };
        io.tell = [](void* self) -> sf_count_t { return of(self).memory_.position; };
        io.seek = [](sf_count_t to, int whence, void* self) -> sf_count_t { return of(self).memory_.seek(to, whence); };
        io.read = [](void* to, sf_count_t count, void* self) { return of(self).read_bytes(to, count); };
        file_.reset();
        memory_.position = 0;
        info_ = {};
        file_ = open_sound_file(
            [&] { return sf_open_virtual(&io, SFM_READ, &info_, this); },
            sound_.name + ": the WAV file is damaged, or in a rare coding; save it as PCM (ffmpeg -i FILE new.wav)");
    }

    void read_loop_tags() {
        for (const char* id : {"id3 ", "ID3 "}) {
            if (const Chunk tag = chunk(id); !tag.bytes.empty()) loop_tags_ = loop_tags_in_id3(tag.bytes);
        }
        SF_INSTRUMENT sampler{};
        if (!sf_command(file_.get(), SFC_GET_INSTRUMENT, &sampler, sizeof sampler) || sampler.loop_count < 1) return;
        // Some editors fill in a loop from the first sample to itself.
        const auto& loop = sampler.loops[0];
        if (loop.mode == SF_LOOP_NONE || loop.end == loop.start + 1) return;
        loop_tags_ = {.start = std::to_string(loop.start), .end = std::to_string(loop.end)};
    }

    MemoryFile memory_;
    std::size_t last_read_at_ = 0;
    SF_INFO info_{};
    SoundFile file_{nullptr, sf_close};
    std::uint64_t next_ = 0;
};

} // namespace

std::unique_ptr<AudioDecoder> open_wav(const EncodedSound& file) {
    EncodedSound sound = file;
    if (std::optional<std::string> regular = with_regular_chunks(file.bytes)) {
        sound.copy = std::make_shared<std::string>(std::move(*regular));
        sound.bytes = *sound.copy;
    }
    auto decoder = std::make_unique<WavDecoder>(sound);
    if (decoder->is_cut_short()) fail_as_cut_short(sound.name, file.offset + file.bytes.size());
    if (decoder->holds_mpeg()) {
        const WavDecoder::Chunk frames = decoder->chunk("data");
        return open_mpeg({sound.name, frames.bytes, sound.offset + frames.offset, decoder->loop_tags(), sound.copy});
    }

    // A recorder that was stopped, or wrote to a pipe, leaves a size of 0 for "all that follows".
    const std::size_t samples_at = decoder->position();
    const std::string_view no_samples("data\0\0\0\0", 8);
    const bool is_finished = little_endian(sound.bytes, 4, 4) + 8 == sound.bytes.size();
    if (!is_finished && sound.bytes.substr(0, samples_at).ends_with(no_samples)) {
        EncodedSound whole = sound;
        whole.copy = std::make_shared<std::string>(std::string(sound.bytes).replace(samples_at - 4, 4, 4, '\xff'));
        whole.bytes = *whole.copy;
        decoder = std::make_unique<WavDecoder>(std::move(whole));
    }
    return mixed_down(std::move(decoder));
}

} // namespace reprise
