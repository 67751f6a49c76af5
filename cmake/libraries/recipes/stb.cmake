headers(. stb_rect_pack.h stb_image_write.h)
