moonroom_module(session USES storage messages snapshot transfer results witness dice)
