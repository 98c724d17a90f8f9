moonroom_module(room USES socket sim recording results messages snapshot transfer bake platform)
