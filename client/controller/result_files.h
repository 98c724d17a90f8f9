/* The results as files for the shell to save. */
#pragma once

#include "client/controller/outbox.h"
#include "client/present/screen.h"

/* In the screen's language and order, with what has been ticked. */
void save_prize_list(outbox *out, const screen *s, const results *list);
void save_throw_list(outbox *out, const screen *s, const results *list);
