reprise_module(text USES components canvas catalog sprite LINKS reprise::lib::freetype reprise::lib::harfbuzz reprise::lib::fribidi)
