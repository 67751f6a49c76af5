reprise_module(text USES components canvas LINKS Freetype::Freetype)
