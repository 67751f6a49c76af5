reprise_module(text USES components LINKS Freetype::Freetype)
