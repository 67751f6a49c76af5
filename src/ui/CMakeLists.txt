reprise_module(ui USES world text)
