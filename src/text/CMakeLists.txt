reprise_module(text USES components canvas LINKS reprise::lib::freetype reprise::lib::harfbuzz reprise::lib::fribidi)
