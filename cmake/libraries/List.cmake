# Every library that Reprise uses. Each becomes the target reprise::lib::NAME; recipes/NAME.cmake builds its source.
#
#   VERSION, URL, SHA256  the release that is built from source; one with no URL is optional, and the system's alone
#   OF_FILES              SHA256 is of these files, joined, and not of the archive
#   LICENCE, NOTICES      its SPDX name, and the files of the source that a game must pass on
#   DEBIAN                Debian 12's source package, and the package with the headers
#   DEBIAN_13             the source package is that release's instead
#   DEBIAN_SHA256         of Debian's .orig archive, where that is not upstream's file
#   PACKAGE, TARGET       the system's: arguments for find_package, and the target that it gives; or else
#   HEADER, FILES         a header, perhaps in the subfolder SUFFIX, and the library files
#   NEEDS                 other libraries of this list
#   DEFINES               macros for the code that uses it
#   CXX                   its interface has C++ types, so the system's serves only with the usual standard library
#   SHARED                built as a shared library, so that a player can replace it, as the LGPL asks
#   NOT_WEB               a build for the web does without it
#
# docs/building.md says how each checksum was checked.

_reprise_library(box2d VERSION 2.4.1 LICENCE MIT NOTICES LICENSE DEBIAN box2d
  URL https://github.com/erincatto/box2d/archive/refs/tags/v2.4.1.tar.gz
  SHA256 d6b4650ff897ee1ead27cf77a5933ea197cbeef6705638dd181adc2e816b23c2)

_reprise_library(sdl2 VERSION 2.26.5 LICENCE Zlib NOTICES LICENSE.txt src/hidapi/LICENSE-orig.txt
  DEBIAN libsdl2 libsdl2-dev
  URL https://github.com/libsdl-org/SDL/releases/download/release-2.26.5/SDL2-2.26.5.tar.gz
  SHA256 ad8fea3da1be64c83c45b1d363a6b4ba8fd60f5bde3b23ec73855709ec5eabf7
  DEBIAN_SHA256 b3f2c822151804125d08db94c65852f711c2e5df2145a59da120748dc32eb9c3
  PACKAGE SDL2 2.24 CONFIG TARGET SDL2::SDL2 DEFINES SDL_MAIN_HANDLED NOT_WEB)

_reprise_library(imgui VERSION 1.86 LICENCE MIT NOTICES LICENSE.txt DEBIAN imgui libimgui-dev
  URL https://github.com/ocornut/imgui/archive/refs/tags/v1.86.tar.gz
  SHA256 6ba6ae8425a19bc52c5e067702c48b70e4403cd339cba02073a462730a63e825
  DEBIAN_SHA256 0dace0e8e57d298eb6e93af12dc19420cb96330832f6495c733b90aeeef11f64
  HEADER imgui_stdlib.h SUFFIX imgui FILES imgui stb CXX)

_reprise_library(gtest VERSION 1.12.1 LICENCE BSD-3-Clause NOTICES LICENSE DEBIAN googletest libgmock-dev
  URL https://github.com/google/googletest/archive/refs/tags/release-1.12.1.tar.gz
  SHA256 81964fe578e9bd7c94dfdb09c8e4d6e6759e19967e397dbea48d1c10e45d0df2
  PACKAGE GTest 1.12 CONFIG TARGET GTest::gmock_main CXX)

# Text and data

_reprise_library(fmt VERSION 9.1.0 LICENCE MIT NOTICES LICENSE.rst DEBIAN fmtlib libfmt-dev
  URL https://github.com/fmtlib/fmt/archive/refs/tags/9.1.0.tar.gz
  SHA256 5dea48d1fcddc3ec571ce2058e13910a0d4a6bab4cc09a809d8b1dd1c88ae6f2
  DEBIAN_SHA256 84ce1c2d0be3a9863935137969dcec6970125caac032f82474640bfc81463583
  PACKAGE fmt 9 CONFIG TARGET fmt::fmt CXX)

_reprise_library(json VERSION 3.11.2 LICENCE MIT NOTICES LICENSE.MIT DEBIAN nlohmann-json3 nlohmann-json3-dev
  URL https://github.com/nlohmann/json/archive/refs/tags/v3.11.2.tar.gz
  SHA256 d69f9deb6a75e2580465c6c4c5111b89c4dc2fa94e3a85fcd2ffcd9a143d9273
  PACKAGE nlohmann_json 3.11 CONFIG TARGET nlohmann_json::nlohmann_json)

_reprise_library(pugixml VERSION 1.13 LICENCE MIT NOTICES LICENSE.md DEBIAN pugixml libpugixml-dev
  URL https://github.com/zeux/pugixml/archive/refs/tags/v1.13.tar.gz
  SHA256 5c5ad5d7caeb791420408042a7d88c2c6180781bf218feca259fd9d840a888e1
  PACKAGE pugixml 1.12 CONFIG TARGET pugixml::pugixml CXX)

_reprise_library(cli11 VERSION 2.1.2 LICENCE BSD-3-Clause NOTICES LICENSE DEBIAN cli11 libcli11-dev
  URL https://github.com/CLIUtils/CLI11/archive/refs/tags/v2.1.2.tar.gz
  SHA256 26291377e892ba0e5b4972cdfd4a2ab3bf53af8dac1f4ea8fe0d1376b625c8cb
  DEBIAN_SHA256 8143d20b688e98ccce8e24562d3b68e5f47c12e896c42c7ca8553dbde5bed55d
  PACKAGE CLI11 2.1 CONFIG TARGET CLI11::CLI11 NOT_WEB)

_reprise_library(utf8proc VERSION 2.8.0 LICENCE "MIT AND Unicode-DFS-2015" NOTICES LICENSE.md
  DEBIAN utf8proc libutf8proc-dev
  URL https://github.com/JuliaStrings/utf8proc/archive/refs/tags/v2.8.0.tar.gz
  SHA256 a0a60a79fe6f6d54e7d411facbfcc867a6e198608f2cd992490e46f04b1bcecc
  HEADER utf8proc.h FILES utf8proc)

_reprise_library(xxhash VERSION 0.8.1 LICENCE BSD-2-Clause NOTICES LICENSE DEBIAN xxhash libxxhash-dev
  URL https://github.com/Cyan4973/xxHash/archive/refs/tags/v0.8.1.tar.gz
  SHA256 3bb6b7d6f30c591dd65aaaff1c8b7a5b94d81687998ca9400082c739a690436c
  HEADER xxhash.h FILES xxhash)

_reprise_library(deflate VERSION 1.14 LICENCE MIT NOTICES COPYING DEBIAN libdeflate libdeflate-dev
  URL https://github.com/ebiggers/libdeflate/archive/refs/tags/v1.14.tar.gz
  SHA256 89e7df898c37c3427b0f39aadcf733731321a278771d20fc553f92da8d4808ac
  HEADER libdeflate.h FILES deflate)

_reprise_library(zstd LICENCE BSD-3-Clause DEBIAN libzstd libzstd-dev
  HEADER zstd.h FILES zstd DEFINES REPRISE_HAS_ZSTD=1)

# Images and fonts

_reprise_library(stb VERSION 8b5f1f3 LICENCE "MIT OR Unlicense" NOTICES LICENSE DEBIAN libstb libstb-dev
  URL https://github.com/nothings/stb/archive/8b5f1f37b5b75829fc72d38e7b5d4bcbf8a26d55.tar.gz
  SHA256 c47cf5abe21e1d620afccd159c23fe71dfa86eb270015a7646a4f79e9bfd5503
  DEBIAN_SHA256 6949c8ff9f86d982cff1b384f1301a731cbaf3b3fa4d1728c7b48a02386d31d8
  HEADER stb_rect_pack.h SUFFIX stb)

_reprise_library(lodepng VERSION b4ed2cd LICENCE Zlib NOTICES LICENSE DEBIAN lodepng liblodepng-dev
  URL https://github.com/lvandeve/lodepng/archive/b4ed2cd7ecf61d29076169b49199371456d4f90b.tar.gz
  SHA256 aaa152258d4f615bcdd290fd9021a5cdef1e472b736c513c239fbb36e4e0181f OF_FILES lodepng.cpp lodepng.h
  DEBIAN_SHA256 05f77ea901f980025056b80baca482fef6cbdf9551af0dd40b65013feecbca95
  HEADER lodepng.h FILES lodepng CXX)

_reprise_library(jpeg VERSION 2.1.5 LICENCE "IJG AND BSD-3-Clause" NOTICES LICENSE.md README.ijg
  DEBIAN libjpeg-turbo libjpeg62-turbo-dev
  URL https://github.com/libjpeg-turbo/libjpeg-turbo/archive/refs/tags/2.1.5.tar.gz
  SHA256 254f3642b04e309fee775123133c6464181addc150499561020312ec61c1bf7c
  PACKAGE JPEG TARGET JPEG::JPEG)

_reprise_library(gif VERSION 5.2.1 LICENCE MIT NOTICES COPYING DEBIAN giflib libgif-dev
  URL https://downloads.sourceforge.net/project/giflib/giflib-5.x/giflib-5.2.1.tar.gz
  SHA256 31da5562f44c5f15d63340a09a4fd62b48c45620cd302f77a6d9acf0077879bd
  PACKAGE GIF 5.1 TARGET GIF::GIF)

_reprise_library(webp VERSION 1.2.4 LICENCE BSD-3-Clause NOTICES COPYING PATENTS DEBIAN libwebp libwebp-dev
  URL https://storage.googleapis.com/downloads.webmproject.org/releases/webp/libwebp-1.2.4.tar.gz
  SHA256 7bf5a8a28cc69bcfa8cb214f2c3095703c6b73ac5fba4d5480c205331d9494df
  HEADER webp/demux.h FILES webpdemux webp)

_reprise_library(exif VERSION 0.6.24 LICENCE LGPL-2.1-or-later NOTICES COPYING SHARED DEBIAN libexif libexif-dev
  URL https://github.com/libexif/libexif/archive/refs/tags/libexif-0_6_24-release.tar.gz
  SHA256 d3fb7c47829ec4d2def39aa38f4c35a0891763448a05dbf216a329a12bf198f9
  HEADER libexif/exif-data.h FILES exif NOT_WEB)

_reprise_library(freetype VERSION 2.12.1 LICENCE FTL NOTICES LICENSE.TXT docs/FTL.TXT DEBIAN freetype libfreetype-dev
  URL https://download.savannah.gnu.org/releases/freetype/freetype-2.12.1.tar.xz
  SHA256 4766f20157cc4cf0cd292f80bf917f92d1c439b243ac3018debf6b9140c41a7f
  DEBIAN_SHA256 7dedb6b9adf331559daea614a83b8de42a753e685ec8e1c4bdb4529eb880b0d1
  PACKAGE Freetype 2.10 TARGET Freetype::Freetype)

# Text's measures reach the simulation, so these two are never the system's.
_reprise_library(harfbuzz VERSION 6.0.0 LICENCE MIT-Modern-Variant NOTICES COPYING DEBIAN harfbuzz
  URL https://github.com/harfbuzz/harfbuzz/releases/download/6.0.0/harfbuzz-6.0.0.tar.xz
  SHA256 1d1010a1751d076d5291e433c138502a794d679a7498d1268ee21e2d4a140eb4
  DEBIAN_SHA256 89266cb363e49b6aa999eda04ca25b0d234a69ad9304679631371f4697652368)

# Debian 12's 1.0.8 reads freed memory on some nestings of isolates, which a player can type.
_reprise_library(fribidi VERSION 1.0.16 LICENCE LGPL-2.1-or-later NOTICES COPYING SHARED DEBIAN fribidi DEBIAN_13
  URL https://github.com/fribidi/fribidi/releases/download/v1.0.16/fribidi-1.0.16.tar.xz
  SHA256 1b1cde5b235d40479e91be2f0e88a309e3214c8ab470ec8a2744d82a5a9ea05c)

# Sound

_reprise_library(sndfile VERSION 1.2.0 LICENCE LGPL-2.1-or-later NOTICES COPYING src/GSM610/COPYRIGHT src/ALAC/LICENSE
  SHARED DEBIAN libsndfile libsndfile1-dev
  URL https://github.com/libsndfile/libsndfile/archive/refs/tags/1.2.0.tar.gz
  SHA256 62dc4e2bcd45f6f0e89cbc3522cc90eb174dca0eef0a0d19ead289833b390cd7
  HEADER sndfile.h FILES sndfile NOT_WEB)

_reprise_library(ogg VERSION 1.3.5 LICENCE BSD-3-Clause NOTICES COPYING DEBIAN libogg libogg-dev
  URL https://downloads.xiph.org/releases/ogg/libogg-1.3.5.tar.xz
  SHA256 c4d91be36fc8e54deae7575241e03f4211eb102afb3fc0775fbbc1b740016705
  HEADER ogg/ogg.h FILES ogg)

_reprise_library(vorbis VERSION 1.3.7 LICENCE BSD-3-Clause NOTICES COPYING DEBIAN libvorbis libvorbis-dev
  URL https://downloads.xiph.org/releases/vorbis/libvorbis-1.3.7.tar.gz
  SHA256 0e982409a9c3fc82ee06e08205b1355e5c6aa4c36bca58146ef399621b0ce5ab
  HEADER vorbis/codec.h FILES vorbisenc vorbis NEEDS ogg)

_reprise_library(opus VERSION 1.3.1 LICENCE BSD-3-Clause NOTICES COPYING DEBIAN opus libopus-dev
  URL https://downloads.xiph.org/releases/opus/opus-1.3.1.tar.gz
  SHA256 65b58e1e25b2a114157014736a3d9dfeaad8d41be1c8179866f144a2fb44ff9d
  HEADER opus_multistream.h SUFFIX opus FILES opus)

_reprise_library(opusfile VERSION 0.12 LICENCE BSD-3-Clause NOTICES COPYING DEBIAN opusfile libopusfile-dev
  URL https://downloads.xiph.org/releases/opus/opusfile-0.12.tar.gz
  SHA256 118d8601c12dd6a44f52423e68ca9083cc9f2bfe72da7a8c1acb22a80ae3550b
  HEADER opusfile.h SUFFIX opus FILES opusfile NEEDS ogg opus)

_reprise_library(flac VERSION 1.4.2 LICENCE BSD-3-Clause NOTICES COPYING.Xiph DEBIAN flac libflac-dev
  URL https://downloads.xiph.org/releases/flac/flac-1.4.2.tar.xz
  SHA256 e322d58a1f48d23d9dd38f432672865f6f79e73a6f9cc5a5f57fcaa83eb5a8e4
  DEBIAN_SHA256 47274ac8fcb1f0e6caa91d29f943925d7a40c0a3f6357c3275773bdb1ee46638
  HEADER FLAC/stream_decoder.h FILES FLAC NEEDS ogg)

_reprise_library(openmpt VERSION 0.6.9 LICENCE BSD-3-Clause NOTICES LICENSE DEBIAN libopenmpt libopenmpt-dev
  URL https://lib.openmpt.org/files/libopenmpt/src/libopenmpt-0.6.9+release.autotools.tar.gz
  SHA256 479e975abb7dc0fa9cad41bdd31f255d78d43e0726546208058d3c3fcf7b6e5a
  HEADER libopenmpt/libopenmpt.h FILES openmpt NEEDS ogg vorbis)

_reprise_library(mpg123 LICENCE LGPL-2.1-only DEBIAN mpg123 libmpg123-dev
  HEADER mpg123.h FILES mpg123 DEFINES REPRISE_HAS_MPG123=1)
