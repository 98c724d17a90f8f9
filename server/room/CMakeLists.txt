moonroom_module(room USES socket sim recording messages snapshot transfer bake platform)
