moonroom_module(mrec USES wire PACKAGES libzstd libxxhash)
