reprise_module(text USES components canvas sprite LINKS reprise::lib::freetype reprise::lib::harfbuzz reprise::lib::fribidi)
