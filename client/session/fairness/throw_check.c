#include "client/session/fairness/throw_check.h"

const char *const check_verdict_ids[] = {"witnessed", "passed", "unwitnessed", "left_out",
                                         "voided",    "failed", "unseen",      NULL};

const char *check_fault_text(check_fault fault)
{
    static const char *const texts[FAULT_COUNT] = {
        [FAULT_NONE] = "",
        [FAULT_WITNESSES] = "the room chose other witnesses than the order of seats gives",
        [FAULT_SERIAL] = "the room announced a throw twice, or hid one",
        [FAULT_CHALLENGE_CHANGED] = "the room changed the throw after its witnesses had answered",
        [FAULT_WRONG_SHARE] = "a share does not match its commitment",
        [FAULT_FORGED_SHARE] = "the room used a share that this device did not give for this throw",
        [FAULT_NO_PROOF] = "the room threw without a proof",
        [FAULT_RESULT] = "the result does not follow from the proof",
        [FAULT_DICE] = "the seed gives other dice than the room reported",
    };
    return texts[fault];
}
