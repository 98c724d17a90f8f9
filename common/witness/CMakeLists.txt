moonroom_module(witness USES model PACKAGES libsodium)
