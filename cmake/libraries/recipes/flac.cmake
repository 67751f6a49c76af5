# The decoder in plain C.
set(public_defines FLAC__NO_DLL)
set(files bitmath bitreader cpu crc fixed format lpc md5 memory ogg_decoder_aspect ogg_mapping stream_decoder)
list(TRANSFORM files REPLACE ".+" "src/libFLAC/\\0.c")
if(WIN32)
  list(APPEND files src/share/win_utf8_io/win_utf8_io.c)
endif()
compile(${files} INCLUDES include src/libFLAC/include
        DEFINES ${public_defines} FLAC__NO_ASM FLAC__HAS_OGG=1 HAVE_STDINT_H HAVE_INTTYPES_H HAVE_LROUND=1 HAVE_FSEEKO
                HAVE_BSWAP16 HAVE_BSWAP32 ENABLE_64_BIT_WORDS=1 [[PACKAGE_VERSION="1.4.2"]])
headers(FLAC include/FLAC/*.h)
