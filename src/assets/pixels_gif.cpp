#include "assets/image_format.hpp"

#include <gif_lib.h>

#include <algorithm>

namespace reprise::detail {
namespace {

/// Reads a GIF as far as its first frame.
class GifReader : NonCopyable {
public:
    explicit GifReader(const AssetSource& source) : source_(source), rest_(source.bytes()) {
        int error = 0;
        gif_.reset(DGifOpen(this, read, &error));
        if (!gif_) fail_with(error);
        checked_image_size(source, std::max(gif_->SWidth, 1), std::max(gif_->SHeight, 1));
        GifRecordType record = UNDEFINED_RECORD_TYPE;
        while (record != IMAGE_DESC_RECORD_TYPE) {
            check(DGifGetRecordType(gif_.get(), &record));
            if (record == TERMINATE_RECORD_TYPE) source.fail("the GIF has no frame");
            if (record == EXTENSION_RECORD_TYPE) read_extension();
        }
        check(DGifGetImageDesc(gif_.get()));
    }

    /// The canvas, grown if the frame sticks out of it.
    Vec2i size() const {
        const GifImageDesc& frame = gif_->Image;
        return checked_image_size(source_, std::max(gif_->SWidth, frame.Left + frame.Width),
                                  std::max(gif_->SHeight, frame.Top + frame.Height));
    }

    Pixels decode() {
        Pixels pixels = blank_pixels(size());
        // An interlaced frame has every eighth row, and then those between in three more passes.
        const int first_step = gif_->Image.Interlace ? 8 : 1;
        read_rows(pixels, 0, first_step);
        for (int step = first_step; step > 1; step /= 2) read_rows(pixels, step / 2, step);
        return pixels;
    }

private:
    struct Closer {
        void operator()(GifFileType* gif) const { DGifCloseFile(gif, nullptr); }
    };

    static int read(GifFileType* gif, GifByteType* to, int wanted) {
        GifReader& self = *static_cast<GifReader*>(gif->UserData);
        const int count = static_cast<int>(self.rest_.copy(reinterpret_cast<char*>(to), wanted));
        self.rest_.remove_prefix(count);
        self.ran_out_ |= count < wanted;
        return count;
    }

    [[noreturn]] void fail_with(int error) const {
        if (ran_out_) fail_as_cut_short(source_);
        const char* cause = GifErrorString(error);
        fail_as_damaged(source_, cause ? cause : "not valid GIF data");
    }

    void check(int result) const {
        if (result == GIF_ERROR) fail_with(gif_->Error);
    }

    void read_extension() {
        int code = 0;
        GifByteType* block = nullptr;
        check(DGifGetExtension(gif_.get(), &code, &block));
        GraphicsControlBlock control{};
        if (code == GRAPHICS_EXT_FUNC_CODE && block && DGifExtensionToGCB(block[0], block + 1, &control) == GIF_OK)
            transparent_ = control.TransparentColor;
        while (block) check(DGifGetExtensionNext(gif_.get(), &block));
    }

    void read_rows(Pixels& pixels, int first, int step) {
        const GifImageDesc& frame = gif_->Image;
        const ColorMapObject* palette = frame.ColorMap ? frame.ColorMap : gif_->SColorMap;
        if (!palette) fail_as_damaged(source_, "its first frame has no palette");
        std::vector<GifPixelType> row(frame.Width);
        for (int y = first; y < frame.Height && !row.empty(); y += step) {
            check(DGifGetLine(gif_.get(), row.data(), frame.Width));
            for (int x = 0; x < frame.Width; ++x) {
                if (row[x] == transparent_) continue;
                const GifColorType color = row[x] < palette->ColorCount ? palette->Colors[row[x]] : GifColorType{};
                pixels.at(frame.Left + x, frame.Top + y) = {color.Red, color.Green, color.Blue};
            }
        }
    }

    const AssetSource& source_;
    std::string_view rest_;
    bool ran_out_ = false;
    std::unique_ptr<GifFileType, Closer> gif_;
    int transparent_ = NO_TRANSPARENT_COLOR;
};

} // namespace

constexpr ImageFormat gif_reader{[](const AssetSource& source) { return ImageHeader{GifReader(source).size()}; },
                                 [](const AssetSource& source, Vec2i) { return GifReader(source).decode(); }};

} // namespace reprise::detail
