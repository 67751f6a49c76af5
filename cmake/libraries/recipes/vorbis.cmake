# The decoder, with vorbisfile for libopenmpt's compressed samples.
compile(lib/*.c EXCEPT "barkmel|psytune|tone|vorbisenc" INCLUDES include lib)
headers(vorbis include/vorbis/codec.h include/vorbis/vorbisfile.h)
