<<<<<<< HEAD
reprise_module(sim USES world level)
=======
reprise_module(sim USES world sprite)
>>>>>>> db7b0bb (Animate, tween and present scenes)
