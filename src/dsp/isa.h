/* Which kernels this processor can run. */
#ifndef SPECGRAM_DSP_ISA_H
#define SPECGRAM_DSP_ISA_H

#include "dsp/kernels/kernels.h"

/* The usable instruction sets, best first, then NULL. There is always one. */
const Kernels *isa_usable(size_t index);
/* NULL if this build or this processor lacks it. */
const Kernels *isa_find(const char *name);

/* Makes this thread treat denormal numbers as zero, which many processors need to keep their speed
 * on fading signals. Returns the mode to restore. */
uint64_t isa_flush_denormals(void);
void isa_restore_denormals(uint64_t mode);

#endif
