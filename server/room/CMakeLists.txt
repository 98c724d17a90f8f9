moonroom_module(room USES sim recording messages snapshot transfer platform)
