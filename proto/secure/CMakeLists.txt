moonroom_module(secure USES wire transport platform PACKAGES libsodium)
