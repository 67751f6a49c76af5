#include "assets/image_format.hpp"

#include <fmt/format.h>

#include <cstdio>
// libjpeg's headers need FILE, and each other in this order.
#include <jpeglib.h>
//
#include <jerror.h>

namespace reprise::detail {
namespace {

/// Each scan of a progressive file is a pass over the whole picture, and takes but a few bytes. Encoders write ten.
constexpr int max_jpeg_scans = 256;

/// libjpeg's state. Its handler of errors must not return, and here throws an `Error`.
class JpegReader : NonCopyable {
public:
    explicit JpegReader(const AssetSource& source) : source_(source) {
        info_.err = jpeg_std_error(&errors_);
        info_.client_data = this;
        errors_.error_exit = on_error;
        errors_.emit_message = on_warning;
        jpeg_create_decompress(&info_);
        progress_.progress_monitor = on_progress;
        info_.progress = &progress_;
    }
    ~JpegReader() { jpeg_destroy_decompress(&info_); }

    ImageHeader read_header() {
        constexpr unsigned whole_marker = 0xffff;
        jpeg_mem_src(&info_, unsigned_bytes(source_.bytes()), source_.bytes().size());
        jpeg_save_markers(&info_, JPEG_APP0 + 1, whole_marker);
        jpeg_read_header(&info_, TRUE);
        const Vec2i size = checked_image_size(source_, info_.image_width, info_.image_height);
        for (const jpeg_marker_struct* marker = info_.marker_list; marker; marker = marker->next) {
            const std::string_view data(reinterpret_cast<const char*>(marker->data), marker->data_length);
            if (data.starts_with("Exif")) return {.size = size, .exif = std::string(data)};
        }
        return {size};
    }

    Pixels decode() {
        Pixels pixels = blank_pixels(read_header().size);
        const bool is_cmyk = info_.out_color_space == JCS_CMYK;
        if (!is_cmyk) info_.out_color_space = JCS_EXT_RGBA;
        jpeg_start_decompress(&info_);
        for (int y = 0; y < pixels.height; ++y) {
            auto* row = reinterpret_cast<JSAMPLE*>(&pixels.at(0, y));
            jpeg_read_scanlines(&info_, &row, 1);
        }
        // Inks are stored inverted, so black scales the other three.
        if (is_cmyk)
            for (Color& inks : pixels.colors) inks = Color{inks.r, inks.g, inks.b} * Color{inks.a, inks.a, inks.a};
        return pixels;
    }

private:
    static JpegReader& of(j_common_ptr info) { return *static_cast<JpegReader*>(info->client_data); }

    [[noreturn]] static void on_error(j_common_ptr info) {
        if (info->err->msg_code == JERR_OUT_OF_MEMORY) throw std::bad_alloc();
        char cause[JMSG_LENGTH_MAX];
        info->err->format_message(info, cause);
        of(info).source_.fail(fmt::format("the JPEG is damaged, or of a rare kind: {}", cause));
    }

    /// After these warnings libjpeg would go on with pixels that it makes up. The others are about tags and padding.
    static void on_warning(j_common_ptr info, int) {
        const int code = info->err->msg_code;
        if (code == JWRN_JPEG_EOF) fail_as_cut_short(of(info).source_);
        if (code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE || code == JWRN_MUST_RESYNC) on_error(info);
    }

    static void on_progress(j_common_ptr info) {
        if (of(info).info_.input_scan_number > max_jpeg_scans)
            of(info).source_.fail(fmt::format("the JPEG has more than the limit of {} scans", max_jpeg_scans));
    }

    const AssetSource& source_;
    jpeg_decompress_struct info_{};
    jpeg_error_mgr errors_{};
    jpeg_progress_mgr progress_{};
};

} // namespace

constexpr ImageFormat jpeg_reader{[](const AssetSource& source) { return JpegReader(source).read_header(); },
                                  [](const AssetSource& source, Vec2i) { return JpegReader(source).decode(); }};

} // namespace reprise::detail
