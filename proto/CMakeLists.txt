moonroom_module(proto USES level character PACKAGES libenet libsodium libzstd libxxhash)
