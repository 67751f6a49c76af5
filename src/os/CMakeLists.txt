reprise_module(os USES core LINKS PkgConfig::libxxhash Threads::Threads)
