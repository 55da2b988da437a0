// SPDX-License-Identifier: 0BSD
// e41: picks a back end.

#include "e41_sc_internal.h"

int e41_sc_maa_supported(void)
{
    return E41_SC_X86_64 && e41_sc_cpu_has(e41_sc_cpu_x86_64);
}
