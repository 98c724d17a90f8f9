moonroom_module(level USES collide PACKAGES libzstd libsodium libxxhash)
