# The decoder alone.
compile(src/dec/*.c src/demux/*.c src/dsp/*.c src/utils/*.c INCLUDES .
        EXCEPT "(cost|enc|lossless_enc|ssim)[a-z0-9_]*|[a-z_]*_(mips[a-z0-9_]*|msa)|(bit_writer|huffman_encode)_utils")
headers(webp src/webp/*.h)
