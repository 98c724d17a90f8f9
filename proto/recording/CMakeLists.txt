moonroom_module(mrec USES wire results PACKAGES libzstd libxxhash libsodium)
