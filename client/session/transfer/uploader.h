/* Offers the room a level or a model, and sends it. It outlives connections, and resumes where the
 * room has got to. */
#pragma once

#include "proto/transfer/transfer.h"

typedef struct uploader uploader;

uploader *uploader_create(void);
void uploader_destroy(uploader *self);
void uploader_disconnect(uploader *self);

/* For every message but those of a download. False if it breaks the protocol. */
bool uploader_receive(uploader *self, const transfer_message *message, uint64_t now_ns);
void uploader_step(uploader *self, transfer_route room, uint32_t protocol, uint64_t now_ns);

/* Takes `file`, leaves it empty, and hashes it here, at about a millisecond a megabyte. Replaces an
 * upload that is under way. */
void uploader_send(uploader *self, byte_buffer *file, const upload_source *source);
/* Offers the last model again. A room that still has it asks for none of its bytes. */
void uploader_refit(uploader *self, const level_fit *fit);
void uploader_abandon(uploader *self);
void uploader_decide(uploader *self, bool go_on); /* while PROGRESS_ASKING */

transfer_status uploader_status(const uploader *self);
const level_hash *uploader_hash(const uploader *self); /* of the file as it is offered */
uint32_t uploader_baked_percent(const uploader *self);
const fit_report *uploader_report(const uploader *self); /* NULL unless the room baked a model */
