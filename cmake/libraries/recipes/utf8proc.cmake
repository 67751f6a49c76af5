set(public_defines UTF8PROC_STATIC)
compile(utf8proc.c DEFINES ${public_defines})
headers(. utf8proc.h)
