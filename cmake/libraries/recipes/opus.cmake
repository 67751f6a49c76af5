# The decoder in plain C. The encoder's larger files are left out.
compile(src/opus.c src/opus_decoder.c src/opus_multistream.c src/opus_multistream_decoder.c celt/*.c silk/*.c
        EXCEPT "opus_custom_demo|celt_encoder|enc_API|NSQ[a-z_]*|control_[a-zA-Z_]*|encode_[a-z]*|VAD"
        INCLUDES include celt silk silk/float DEFINES OPUS_BUILD VAR_ARRAYS HAVE_LRINTF)
headers(. include/*.h)
