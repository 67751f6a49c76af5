# With vorbisenc for `reprise pack`, and vorbisfile for the compressed samples of libopenmpt.
compile(lib/*.c EXCEPT "barkmel|psytune|tone" INCLUDES include lib)
headers(vorbis include/vorbis/*.h)
