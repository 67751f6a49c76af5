reprise_module(text USES components canvas LINKS reprise::lib::freetype)
