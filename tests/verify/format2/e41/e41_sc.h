// SPDX-License-Identifier: 0BSD
// e41: the scalars. They are the integers modulo p = 2^39 - 441795,
// which is the large prime of the curve's order. Their functions are in e41_sc_fe.h.

#ifndef E41_SC_H
#define E41_SC_H

#include "e41_sc_fe.h"

E41_SC_BEGIN_API

/* Whether this CPU can run a back end. Call a back end by name only if it can. */
int e41_sc_maa_supported(void);

E41_SC_END_API

#include "e41_sc_maa.h"

#endif
