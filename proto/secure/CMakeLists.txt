moonroom_module(secure USES wire transport PACKAGES libsodium)
